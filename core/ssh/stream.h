#pragma once

#include "ssh/shared_connection.h"

#include <functional>

struct ssh_channel_callbacks_struct;

namespace lt::ssh {

/// Owns a libssh channel, and holds what has arrived on it. It belongs to one thread at a time, its caller's.
class Stream {
public:
    Stream(std::shared_ptr<SharedConnection> connection, std::shared_ptr<const Caller> caller);
    ~Stream();
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    /// Makes a new stream a command. False where the server allows no more on this connection.
    Result<bool> execute(const std::string& command, const Deadline& deadline);
    /// Makes a new stream a TCP connection from the server.
    Result<> forward(const std::string& hostName, int port, const Deadline& deadline);

    /// Sends until `bytes` is empty or the stream is closed, and leaves the rest in `bytes`.
    Result<> send(std::string_view& bytes, const Deadline& deadline);
    void closeInput();
    Result<int> wait(const Deadline& deadline);

    /// Waits for output, or for `other`. Empty where none came, and nothing once all has been read.
    Result<std::optional<std::string>> read(const Deadline& deadline, pollfd* other = nullptr);
    void putBack(std::string_view bytes);
    std::string errors() const;

    /// Carries bytes both ways between the stream and `socket`, until either ends.
    void relay(int socket);

    const Caller& caller() const { return *m_caller; }

private:
    using Turn = SharedConnection::Turn;

    /// Repeats one of libssh's calls until it has an outcome. False where that is a refusal.
    Result<bool> request(const std::function<int()>& call, const Deadline& deadline,
                         const std::optional<Problem>& timeOut = {});
    Result<> await(const SharedConnection::Goal& goal, const Deadline& deadline,
                   const std::optional<Problem>& timeOut = {});

    // These are for during a turn.
    /// Sends what there is room for, and returns how much that was.
    std::size_t sendSome(std::string_view bytes);
    bool sending() const;
    /// Notes the outcome of a call that opens the channel, and returns it.
    int opening(int outcome);
    void receive(std::string_view bytes, bool isError);

    std::shared_ptr<SharedConnection> m_connection;
    std::shared_ptr<const Caller> m_caller;
    std::unique_ptr<ssh_channel_callbacks_struct> m_callbacks;
    ssh_channel_struct* m_channel = nullptr;
    bool m_opening = false;
    bool m_inputClosed = false;

    // libssh's callbacks write these, during any thread's turn.
    std::string m_output;
    std::string m_errors;
    bool m_overflowed = false; ///< Output was dropped because too much was unread.
    bool m_ended = false;
    bool m_closed = false;
    int m_status = 255;
};

} // namespace lt::ssh
