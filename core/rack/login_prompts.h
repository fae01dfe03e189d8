#pragma once

#include "rack/rack.h"

#include <condition_variable>
#include <functional>
#include <mutex>

namespace lt {

/// Carries questions from the threads that log in to the user, one at a time, and the answers back.
/// Every call is made under the owner's mutex, which `changed` belongs to.
class LoginPrompts {
public:
    explicit LoginPrompts(std::condition_variable& changed) : m_changed(changed) {}

    /// Waits for its turn, and then for the answer. Nothing where the user declines, after close(), or
    /// where `needless` holds when its turn comes.
    std::optional<std::string> ask(std::unique_lock<std::mutex>& lock, news::LoginQuestion question,
                                   const std::function<bool()>& needless = {});

    /// The question that waits for an answer.
    const std::optional<news::LoginQuestion>& open() const { return m_open; }
    /// The same, but only once.
    std::optional<news::LoginQuestion> takeNew();
    bool hasNew() const { return m_open && !m_taken; }

    /// Nothing declines. It has no effect while no question is open.
    void answer(std::optional<std::string> text);
    /// The user has declined a question that a login can't do without.
    bool declined() const { return m_declined; }

    /// Ends every wait, now and later.
    void close();

private:
    std::condition_variable& m_changed;
    std::optional<news::LoginQuestion> m_open;
    std::optional<std::string> m_answer;
    bool m_asking = false; ///< Until the asking thread has its answer.
    bool m_taken = false;
    bool m_declined = false;
    bool m_closed = false;
};

} // namespace lt
