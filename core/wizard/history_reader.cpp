#include "wizard/history_reader.h"

#include "casefile/port_details.h"
#include "wizard/link_history.h"

namespace lt {

bool HistoryReader::isDue(const CaseRecord& record, const SiteWatch& site) const
{
    if (record.opening.byPhone)
        return false;
    if (!record.historyWasRead)
        return record.steps.empty() && record.trials.empty();
    // The link may have dropped since the case was put aside, or Prometheus may answer now.
    return !m_history && !site.prometheus().url.empty() && record.stepsUpToHandling == 0 && !record.verdict &&
           !record.openWatch();
}

bool HistoryReader::advance(Rack& rack, const LinkDescription& link, const DropCounters& counters,
                            const SiteWatch& site, Instant now)
{
    if (m_history)
        return true;
    if (m_lookup)
        return takeMonitored(now);
    const bool monitored = !site.prometheus().url.empty();
    if (!m_askedAt) {
        m_askedAt = now;
        m_request = historyRequest(link.nearEnd);
        rack.runTool(m_request);
        if (monitored) {
            ToolRequest names = namesRequest(link.nearEnd);
            m_namesId = names.id;
            rack.runTool(std::move(names));
        }
        if (!rack.inspect())
            m_details.emplace();
    }
    const auto read =
        counters.settled(now, link.can(Measure::FarCounters) && link.link.state == PortState::Active);
    const auto handledAt = m_printed && (m_names || !monitored) ? site.handlingsOf(link) : std::nullopt;
    // A link may have no counters to wait for, but a script ends by itself.
    const Seconds patience = handledAt ? Seconds(4) : m_request.limit + Seconds(10);
    if (!(read && handledAt && m_details) && now < *m_askedAt + patience)
        return false;

    m_accounts = historyFrom(m_printed ? m_printed->out : "", read.value_or(std::vector<Observation>()), link,
                             handledAt.value_or(std::vector<Instant>()), now);
    for (DropAccount& account : m_accounts) {
        const End end = account.source == DropAccount::Source::FarCounter ? End::Far : End::Near;
        if (m_details && (*m_details)[end].lastDown && account.drops > 0 &&
            account.source != DropAccount::Source::KernelLog)
            account.lastReason = linkDownReasonText(*(*m_details)[end].lastDown);
    }
    if (!monitored) {
        m_history = std::move(m_accounts);
        return true;
    }
    auto known = knownLinkFrom((m_printed ? m_printed->out : "") + "\n" + m_names.value_or(""), link, now);
    known.login = link.nearEnd.node;
    known.handledAt = handledAt.value_or(std::vector<Instant>());
    m_lookup.emplace(site.prometheus(), std::move(known), now);
    return false;
}

bool HistoryReader::takeMonitored(Instant now)
{
    const auto past = m_lookup->past();
    if (!past)
        return false;
    m_lookup.reset();
    addMonitored(m_accounts, *past, now);
    m_history = std::move(m_accounts);
    return true;
}

bool HistoryReader::take(const news::ToolRan& ran)
{
    if (ran.id == m_request.id)
        m_printed = ran;
    if (ran.id == m_namesId)
        m_names = ran.out;
    return ran.id.starts_with(historyToolId);
}

void HistoryReader::writeInto(Recorder& recorder) const
{
    if (m_printed && m_printed->status)
        recorder.add(event::ToolRan{std::string(historyToolId), m_request.script, m_printed->status,
                                    m_printed->out, m_printed->err});
    event::DropsCounted counted{*m_history};
    // What Prometheus told earlier still holds where it doesn't answer now.
    if (const DropAccount* earlier = prometheusAccount(recorder.record().history);
        earlier && earlier->monitored)
        std::erase_if(counted.accounts, [](const DropAccount& each) {
            return each.source == DropAccount::Source::Prometheus && !each.monitored;
        });
    recorder.add(counted);
}

} // namespace lt
