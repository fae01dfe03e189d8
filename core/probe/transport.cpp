#include "probe/transport.h"

#include <algorithm>
#include <poll.h>

namespace lt::probe {
namespace {

constexpr std::size_t pageBytes = 4096;

} // namespace

Progress Transport::broken(Problem problem)
{
    m_problem = std::move(problem);
    return Progress::Broken;
}

std::optional<Flood> Transport::flood(Nanoseconds /*length*/, const std::stop_token& /*stop*/)
{
    broken({"A full load takes RDMA.", ""});
    return std::nullopt;
}

MessageBuffers::MessageBuffers(std::size_t count, std::size_t bytesEach)
    : m_slotBytes((std::max(bytesEach, smallestSlot) + pageBytes - 1) / pageBytes * pageBytes),
      m_storage(count * m_slotBytes + pageBytes, std::byte{0xEE})
{
    const auto skipped = pageBytes - reinterpret_cast<std::uintptr_t>(m_storage.data()) % pageBytes;
    m_all = std::span(m_storage).subspan(skipped, count * m_slotBytes);
}

bool awaitDescriptor(int descriptor, short events, Nanoseconds atMost)
{
    const auto seconds = std::chrono::floor<std::chrono::seconds>(atMost);
    const timespec timeout{seconds.count(), (atMost - seconds).count()};
    pollfd wanted{descriptor, events};
    return ::ppoll(&wanted, 1, &timeout, nullptr) > 0;
}

} // namespace lt::probe
