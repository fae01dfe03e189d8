#pragma once

#include "labs/sshd_lab.h"
#include "ssh/session.h"
#include "support/or_throw.h"
#include "support/text_search.h"

#include <gmock/gmock.h>

#include <deque>
#include <thread>

namespace lt::ssh {

using test::contentOf;
using test::countOf;
using test::orThrow;
using test::SshdLab;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

/// The user's side of a lab: a configuration, and answers to give in turn before declining.
class Client : public Prompter {
public:
    explicit Client(const SshdLab& lab, std::deque<std::string> answers = {})
        : m_lab(lab), m_answers(std::move(answers))
    {
    }

    /// `settings` holds ssh_config lines that override the lab's. Each call has a file of its own, and so a
    /// login.
    Result<Session> open(const std::string& settings = {}, const std::string& host = "node")
    {
        const auto config = files.write("config" + std::to_string(++m_opened),
                                        settings + "\n" + contentOf(m_lab.sshConfig()));
        return Session::open(host, config, *this, cancellation);
    }

    /// "ok" where a command could be run, or else the problem.
    std::string outcome(const std::string& settings = {}, const std::string& host = "node")
    {
        const auto result =
            open(settings, host).and_then([](Session session) { return session.run("printf ok"); });
        return result ? result->out : result.error().text();
    }

    Session session(const std::string& settings = {}) { return orThrow(open(settings)); }

    std::optional<std::string> ask(const Prompt& prompt) override
    {
        asked.push_back(prompt);
        if (m_answers.empty())
            return std::nullopt;
        auto answer = m_answers.front();
        m_answers.pop_front();
        return answer;
    }

    /// Makes a key pair among `files` and returns the private key's path.
    std::string newKey(const std::string& name, const std::string& passphrase = {},
                       const std::vector<std::string>& kind = {"-t", "ed25519", "-a", "1"}) const
    {
        std::vector<std::string> argv{"ssh-keygen", "-q", "-C", "", "-N", passphrase, "-f", files / name};
        argv.insert(argv.end(), kind.begin(), kind.end());
        EXPECT_EQ(test::run(argv).status, 0);
        return files / name;
    }

    test::ScratchDir files;
    Cancellation cancellation;
    std::vector<Prompt> asked;

private:
    const SshdLab& m_lab;
    std::deque<std::string> m_answers;
    int m_opened = 0;
};

/// The log shows a handshake and no login, and it would have shown one.
inline void expectNoLoginAttempt(const SshdLab& lab)
{
    EXPECT_THAT(lab.log(), AllOf(HasSubstr("KEX"), Not(HasSubstr("userauth-request"))));
    ASSERT_EQ(Client(lab).outcome(), "ok");
    EXPECT_THAT(lab.log(), HasSubstr("userauth-request"));
}

template <class T>
std::string problemText(const Result<T>& result)
{
    return result ? "no problem" : result.error().text();
}

/// Acts from another thread, most likely once the test's next call is waiting.
template <class Action>
std::jthread shortly(Action action)
{
    return std::jthread([action] {
        std::this_thread::sleep_for(Milliseconds(300));
        action();
    });
}

/// Longer than the test's own time limit, so only the event under test can end the wait.
inline constexpr Seconds forEver{3600};

} // namespace lt::ssh
