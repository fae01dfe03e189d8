#pragma once

#include "rack/login_prompts.h"
#include "sharing/remote_shell.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace lt::sharing {

/// How things stand with the sharing host.
struct Contact {
    enum class State {
        Connecting,
        Live,
        Retrying, ///< It has worked before. Nothing is lost meanwhile.
        Ended,    ///< For good: as asked, or because of `problem`.
    };
    State state = State::Connecting;
    std::optional<Problem> problem;
    std::optional<news::LoginQuestion> question; ///< Waits for ShareConnection::answerLogin.
};

/// Keeps a shell open on the sharing host, on a thread of its own, and logs in again after a break.
/// No public call waits for the network.
class ShareConnection {
public:
    /// Runs on that thread for each new shell. Success and bad input end the connection.
    using Serve = std::function<Result<>(RemoteShell&)>;

    ShareConnection(std::string host, std::filesystem::path sshConfig, std::string_view functions,
                    Serve serve);
    ~ShareConnection();

    /// Apart from the constructor, so that `serve` finds its owner whole.
    void start();
    Contact contact() const;
    /// Nothing declines, which ends the connection.
    void answerLogin(std::optional<std::string> answer);

    /// For `serve` to say that the folder works. A failure before the first time is final.
    void setLive();
    /// Ends a RemoteShell::rest early.
    const ssh::Waker& waker() const { return m_waker; }

private:
    void run();
    Result<> attempt();

    std::string m_host;
    std::filesystem::path m_sshConfig;
    std::string_view m_functions;
    Serve m_serve;
    ssh::Cancellation m_cancellation;
    ssh::Waker m_waker;

    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    Contact m_contact;
    LoginPrompts m_prompts{m_changed};
    bool m_closing = false;
    std::jthread m_thread; ///< Last, so that it is joined first.
};

} // namespace lt::sharing
