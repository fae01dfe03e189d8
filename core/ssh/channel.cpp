#include "ssh/channel.h"

#include "base/i18n.h"
#include "ssh/stream.h"

#include <poll.h>

namespace lt::ssh {

Channel::Channel(std::unique_ptr<Stream> stream) : m_stream(std::move(stream)) {}
Channel::Channel(Channel&&) noexcept = default;
Channel& Channel::operator=(Channel&&) noexcept = default;
Channel::~Channel() = default;

Result<Received> Channel::read(Milliseconds timeout, const Waker* waker)
{
    const Deadline deadline(timeout);
    pollfd woken{waker ? waker->descriptor() : -1, POLLIN, 0};
    for (bool late = false;; late = deadline.passed()) {
        if (auto bytes = m_stream->takeOutput(); !bytes.empty())
            return Received{Received::Kind::data, std::move(bytes)};
        if (m_stream->overflowed())
            return m_stream->overflowFailure();
        if (m_stream->ended())
            return Received{Received::Kind::end};
        if (const auto healthy = m_stream->connection().health(); !healthy)
            return failure(healthy.error());
        if (waker && woken.revents)
            waker->reset();
        if (late || woken.revents)
            return Received{Received::Kind::silence};
        if (const auto pumped = m_stream->connection().pump(deadline, {&woken, 1}); !pumped)
            return failure(pumped.error());
    }
}

void Channel::putBack(std::string_view bytes)
{
    m_stream->putBack(bytes);
}

Result<> Channel::write(std::string_view bytes, Milliseconds timeout)
{
    auto sent = m_stream->send(bytes, Deadline(timeout));
    if (sent && !bytes.empty())
        return m_stream->connection().fail(i18n("the command no longer takes input."),
                                           i18n("Connect again to restart it."));
    return sent;
}

void Channel::closeInput()
{
    m_stream->closeInput();
}

const std::string& Channel::errors() const
{
    return m_stream->errors();
}

Result<int> Channel::wait(Milliseconds timeout)
{
    return m_stream->wait(Deadline(timeout));
}

} // namespace lt::ssh
