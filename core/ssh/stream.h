#pragma once

#include "ssh/connection.h"

#include <functional>

struct ssh_channel_struct;
struct ssh_channel_callbacks_struct;

namespace lt::ssh {

/// Owns a libssh channel, and holds what has arrived on it.
class Stream {
public:
    static Result<std::unique_ptr<Stream>> execute(std::shared_ptr<Connection> connection,
                                                   const std::string& command, const Deadline& deadline);

    explicit Stream(std::shared_ptr<Connection> connection);
    ~Stream();
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    Connection& connection() const { return *m_connection; }

    /// Makes a new stream a TCP connection from the server. It doesn't wait: call it until it gives true.
    Result<bool> forward(const std::string& hostName, int port);

    /// Sends what the other side has room for, without waiting, and returns how much that was.
    std::size_t sendSome(std::string_view bytes);
    /// Sends until `bytes` is empty or the stream is closed, and leaves the rest in `bytes`.
    Result<> send(std::string_view& bytes, const Deadline& deadline);
    void closeInput();
    Result<int> wait(const Deadline& deadline);

    std::string takeOutput() { return std::exchange(m_output, {}); }
    void putBack(std::string_view bytes) { m_output.insert(0, bytes); }
    const std::string& errors() const { return m_errors; }
    bool overflowed() const { return m_overflowed; } ///< Output was dropped because too much was unread.
    tl::unexpected<Problem> overflowFailure() const;
    bool ended() const { return m_ended; }

private:
    /// Asks for a step of starting a command, and waits for the answer.
    Result<> request(const std::function<int()>& call, const Deadline& deadline);
    Result<> pumpUntil(const std::function<bool()>& done, const Deadline& deadline);
    void receive(std::string_view bytes, bool isError);

    std::shared_ptr<Connection> m_connection;
    std::unique_ptr<ssh_channel_callbacks_struct> m_callbacks;
    ssh_channel_struct* m_channel;

    std::string m_output;
    std::string m_errors;
    bool m_overflowed = false;
    bool m_ended = false;
    bool m_closed = false;
    bool m_inputClosed = false;
    int m_status = 255;
};

} // namespace lt::ssh
