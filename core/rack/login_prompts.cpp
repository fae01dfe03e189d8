#include "rack/login_prompts.h"

#include <utility>

namespace lt {

std::optional<std::string> LoginPrompts::ask(std::unique_lock<std::mutex>& lock, news::LoginQuestion question,
                                             const std::function<bool()>& needless)
{
    m_changed.wait(lock, [this] { return m_closed || !m_asking; });
    if (m_closed || (needless && needless()))
        return std::nullopt;
    m_open = std::move(question);
    m_asking = true;
    m_taken = false;
    m_changed.notify_all();
    m_changed.wait(lock, [this] { return !m_open; });
    m_asking = false;
    m_changed.notify_all();
    return std::exchange(m_answer, std::nullopt);
}

std::optional<news::LoginQuestion> LoginPrompts::takeNew()
{
    return std::exchange(m_taken, true) ? std::nullopt : m_open;
}

void LoginPrompts::answer(std::optional<std::string> text)
{
    if (!m_open)
        return;
    m_declined = m_declined || (!text && m_open->kind != news::LoginQuestion::Kind::Confirm);
    m_answer = std::move(text);
    m_open.reset();
    m_changed.notify_all();
}

void LoginPrompts::close()
{
    m_closed = true;
    m_open.reset();
    m_changed.notify_all();
}

} // namespace lt
