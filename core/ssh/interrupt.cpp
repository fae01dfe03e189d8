#include "ssh/interrupt.h"

#include <atomic>
#include <fcntl.h>
#include <mutex>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <vector>

namespace lt::ssh {

Waker::Waker() : m_event(std::make_shared<Descriptor>(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))) {}

void Waker::wake() const
{
    ::eventfd_write(descriptor(), 1);
}

void Waker::reset() const
{
    eventfd_t wakes = 0;
    ::eventfd_read(descriptor(), &wakes);
}

struct Cancellation::State {
    std::atomic<bool> cancelled = false;
    Waker waker;
    std::mutex mutex;
    std::vector<std::weak_ptr<const Descriptor>> sockets;
};

Cancellation::Cancellation() : m_state(std::make_shared<State>()) {}

void Cancellation::cancel() const
{
    const std::lock_guard lock(m_state->mutex);
    m_state->cancelled = true;
    m_state->waker.wake();
    for (const auto& guarded : m_state->sockets)
        if (const auto socket = guarded.lock())
            ::shutdown(socket->get(), SHUT_RDWR);
}

bool Cancellation::cancelled() const
{
    return m_state->cancelled;
}

int Cancellation::descriptor() const
{
    return m_state->waker.descriptor();
}

std::shared_ptr<const Descriptor> Cancellation::guard(int socket) const
{
    // A duplicate can't be closed and its number reused while another thread shuts it down.
    auto duplicate = std::make_shared<const Descriptor>(::fcntl(socket, F_DUPFD_CLOEXEC, 0));
    const std::lock_guard lock(m_state->mutex);
    if (m_state->cancelled)
        ::shutdown(socket, SHUT_RDWR);
    std::erase_if(m_state->sockets, [](const auto& guarded) { return guarded.expired(); });
    m_state->sockets.push_back(duplicate);
    return duplicate;
}

} // namespace lt::ssh
