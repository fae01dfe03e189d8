#include "ssh/stream.h"

#include "base/i18n.h"

#include <libssh/callbacks.h>
#include <libssh/libssh.h>

#include <csignal>
#include <cstring>

namespace lt::ssh {
namespace {

constexpr std::size_t mostUnreadOutput = 32 << 20;
constexpr std::size_t mostErrorText = 64 << 10;
constexpr std::size_t largestSend = 32 << 10;

int statusOfSignal(std::string_view name)
{
    for (int number = 1; number < NSIG; ++number)
        if (const char* known = ::sigabbrev_np(number); known && name == known)
            return 128 + number;
    return 255;
}

Stream& streamOf(void* userData)
{
    return *static_cast<Stream*>(userData);
}

} // namespace

Stream::Stream(std::shared_ptr<Connection> connection)
    : m_connection(std::move(connection)), m_callbacks(std::make_unique<ssh_channel_callbacks_struct>()),
      m_channel(ssh_channel_new(m_connection->handle()))
{
    ssh_callbacks_init(m_callbacks.get());
    m_callbacks->userdata = this;
    m_callbacks->channel_data_function = [](ssh_session, ssh_channel, void* data, std::uint32_t size,
                                            int isError, void* self) {
        streamOf(self).receive({static_cast<const char*>(data), size}, isError != 0);
        return static_cast<int>(size);
    };
    m_callbacks->channel_eof_function = [](ssh_session, ssh_channel, void* self) {
        streamOf(self).m_ended = true;
    };
    m_callbacks->channel_close_function = [](ssh_session, ssh_channel, void* self) {
        streamOf(self).m_ended = true;
        streamOf(self).m_closed = true;
    };
    m_callbacks->channel_exit_status_function = [](ssh_session, ssh_channel, int status, void* self) {
        streamOf(self).m_status = status;
    };
    m_callbacks->channel_exit_signal_function = [](ssh_session, ssh_channel, const char* name, int,
                                                   const char*, const char*, void* self) {
        streamOf(self).m_status = statusOfSignal(name);
    };
    ssh_set_channel_callbacks(m_channel, m_callbacks.get());
}

Stream::~Stream()
{
    // libssh keeps the channel until the other side has closed it too.
    ssh_remove_channel_callbacks(m_channel, m_callbacks.get());
    ssh_channel_free(m_channel);
}

Result<std::unique_ptr<Stream>> Stream::execute(std::shared_ptr<Connection> connection,
                                                const std::string& command, const Deadline& deadline)
{
    auto stream = std::make_unique<Stream>(std::move(connection));
    return stream->request([&] { return ssh_channel_open_session(stream->m_channel); }, deadline)
        .and_then([&] {
            return stream->request(
                [&] { return ssh_channel_request_exec(stream->m_channel, command.c_str()); }, deadline);
        })
        .map([&] { return std::move(stream); });
}

Result<bool> Stream::forward(const std::string& hostName, int port)
{
    const int outcome = ssh_channel_open_forward(m_channel, hostName.c_str(), port, "127.0.0.1", 65535);
    if (outcome == SSH_OK || outcome == SSH_AGAIN)
        return outcome == SSH_OK;
    // The reason's number is from RFC 4254, section 5.1.
    if (m_connection->failedWith("error (1)"))
        return m_connection->fail(
            i18n("it is not allowed to connect to %1 port %2.", hostName, port),
            i18n("Ask its administrator to allow TCP forwarding, or use another jump host."));
    const auto cause = i18n("can't connect to %1 port %2.", hostName, port);
    if (m_connection->failedWith("refused"))
        return m_connection->fail(cause, i18n("Check that sshd runs there, and on that port."));
    return m_connection->fail(
        m_connection->withDetails(cause),
        i18n("Check that the node is up, and that the jump host knows its name and can reach it."));
}

Result<> Stream::request(const std::function<int()>& call, const Deadline& deadline)
{
    int outcome = SSH_AGAIN;
    auto answered = m_connection->health().and_then(
        [&] { return pumpUntil([&] { return (outcome = call()) != SSH_AGAIN; }, deadline); });
    if (!answered || outcome == SSH_OK)
        return answered;
    if (auto healthy = m_connection->health(); !healthy)
        return healthy;
    return m_connection->fail(m_connection->withDetails(i18n("it refuses to start a command.")),
                              i18n("Check that this account may run commands, and sshd's MaxSessions."));
}

Result<> Stream::pumpUntil(const std::function<bool()>& done, const Deadline& deadline)
{
    for (bool late = false; !done(); late = deadline.passed()) {
        if (late)
            return m_connection->fail(i18n("timed out after %1 waiting for a command.", deadline.text()),
                                      i18n("Check that the node isn't hung or overloaded, then try again."));
        if (auto pumped = m_connection->pump(deadline); !pumped)
            return pumped;
    }
    return {};
}

void Stream::receive(std::string_view bytes, bool isError)
{
    if (isError) {
        m_errors += bytes;
        if (m_errors.size() > mostErrorText)
            m_errors.erase(0, m_errors.size() - mostErrorText);
    } else if (!m_overflowed) {
        const auto room = mostUnreadOutput - std::min(m_output.size(), mostUnreadOutput);
        m_output += bytes.substr(0, room);
        m_overflowed = bytes.size() > room;
    }
}

tl::unexpected<Problem> Stream::overflowFailure() const
{
    return m_connection->fail(i18n("a command printed far more than expected, and some was lost."),
                              i18n("Connect again."));
}

std::size_t Stream::sendSome(std::string_view bytes)
{
    std::size_t total = 0;
    while (total < bytes.size() && !m_closed) {
        const auto size =
            std::min<std::size_t>({bytes.size() - total, largestSend, ssh_channel_window_size(m_channel)});
        const int sent =
            size > 0 ? ssh_channel_write(m_channel, &bytes[total], static_cast<std::uint32_t>(size)) : 0;
        if (sent <= 0)
            break;
        total += sent;
    }
    return total;
}

Result<> Stream::send(std::string_view& bytes, const Deadline& deadline)
{
    const auto done = [&] {
        if (m_closed || m_inputClosed)
            return true;
        bytes.remove_prefix(sendSome(bytes));
        // Or the tail would stay in libssh's buffer until the caller next waits for something.
        return bytes.empty() && !(ssh_get_status(m_connection->handle()) & SSH_WRITE_PENDING);
    };
    return m_connection->health().and_then([&] { return pumpUntil(done, deadline); });
}

void Stream::closeInput()
{
    if (!std::exchange(m_inputClosed, true) && !m_closed)
        ssh_channel_send_eof(m_channel);
}

Result<int> Stream::wait(const Deadline& deadline)
{
    return pumpUntil([&] { return m_closed; }, deadline).map([&] { return m_status; });
}

} // namespace lt::ssh
