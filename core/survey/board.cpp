#include "survey/board.h"

#include <algorithm>
#include <utility>

namespace lt::survey {

SweepStatus Board::poll(Milliseconds patience)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, patience,
                       [this] { return status.question || status.state != SweepStatus::State::Running; });
    auto told = status;
    status.question.reset();
    status.grew = false;
    return told;
}

Ranking Board::ranking()
{
    const std::lock_guard lock(m_mutex);
    Ranking ranked = rank(ledger, std::min(request.seconds, watched));
    for (const auto& [host, why] : m_unreachable)
        ranked.unreachable.push_back({host, why});
    ranked.sweptFrom = sweptFrom;
    ranked.hosts = hosts;
    ranked.datagrams = datagrams;
    ranked.notes = m_notes;
    ranked.inputs = request.inputs();
    return ranked;
}

void Board::tell(std::string progress)
{
    update([&] { status.progress = std::move(progress); });
}

void Board::addNote(std::string note)
{
    update([&] {
        m_notes.push_back(std::move(note));
        status.grew = true;
    });
}

void Board::addUnreachable(const std::string& host, const Problem& why)
{
    const std::string lead = host + ": ";
    update([&] {
        m_unreachable.emplace(host, why.text().substr(why.cause.starts_with(lead) ? lead.size() : 0));
        status.grew = true;
    });
}

std::optional<std::string> Board::askUser(news::LoginQuestion question, const ssh::Cancellation& cancellation)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return m_closed || !m_asking; });
    if (m_closed || m_declined || cancellation.cancelled())
        return std::nullopt;
    m_asking = true;
    m_answered = false;
    const bool ofALogin = question.kind != news::LoginQuestion::Kind::Confirm;
    status.question = std::move(question);
    m_changed.notify_all();
    m_changed.wait(lock, [this] { return m_closed || m_answered; });
    m_asking = false;
    m_declined = ofALogin && !m_answer;
    m_changed.notify_all();
    return std::exchange(m_answer, std::nullopt);
}

void Board::answerLogin(std::optional<std::string> answer)
{
    update([&] {
        if (m_asking && !std::exchange(m_answered, true))
            m_answer = std::move(answer);
    });
}

ssh::Cancellation Board::newCancellation()
{
    return update([this] {
        // Each holds a descriptor, and a long list of hosts may be down.
        std::erase_if(m_cancellations, [](const ssh::Cancellation& each) { return each.cancelled(); });
        const auto& fresh = m_cancellations.emplace_back();
        if (m_closed)
            fresh.cancel();
        return fresh;
    });
}

void Board::close()
{
    update([this] {
        m_closed = true;
        for (const ssh::Cancellation& each : m_cancellations)
            each.cancel();
    });
}

bool Board::closed()
{
    const std::lock_guard lock(m_mutex);
    return m_closed;
}

void Board::noteSwept(double fraction)
{
    const bool once = request.seconds == Seconds(0);
    if (once || ledger.sweepsDone() == 0)
        status.fraction = std::max(status.fraction, fraction * (once ? 1 : shareOfASweep));
    else if (status.fraction >= 1 - shareOfASweep)
        status.fraction = std::max(status.fraction, 1 - (1 - fraction) * shareOfASweep);
    status.grew = true;
}

} // namespace lt::survey
