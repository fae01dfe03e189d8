#include "pages/report/report_draft.h"

namespace lt {

void ReportDraft::add(EventKind what)
{
    m_added.push_back({m_session.record().lastAt, std::move(what)});
}

void ReportDraft::type(const std::string& key, std::string value)
{
    m_typed[key] = std::move(value);
}

void ReportDraft::caption(int photo, std::string text)
{
    m_captions[photo] = std::move(text);
}

std::vector<Event> ReportDraft::unsaved() const
{
    const Instant now = m_session.record().lastAt;
    std::vector<Event> events = m_added;
    for (const auto& [number, text] : m_captions)
        events.push_back({now, event::Photo{number, text}});
    if (!m_typed.empty())
        events.push_back({now, event::PaperworkSet{m_typed}});
    return events;
}

Result<> ReportDraft::keep()
{
    m_added = unsaved();
    m_typed.clear();
    m_captions.clear();
    for (; !m_added.empty(); m_added.erase(m_added.begin()))
        if (auto kept = m_session.addToReport(m_added.front().what); !kept)
            return kept;
    return {};
}

CaseRecord ReportDraft::record() const
{
    CaseRecord record = m_session.record();
    for (const Event& event : unsaved())
        record.apply(event);
    return record;
}

Result<OutgoingCase> ReportDraft::outgoing(Masking masking) const
{
    return outgoingCase(file().path(), unsaved(), masking);
}

} // namespace lt
