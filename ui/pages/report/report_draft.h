#pragma once

#include "report/outgoing_case.h"
#include "wizard/case_session.h"

namespace lt {

/// What the report page adds to a case. Whatever the file can't take waits here, and still goes into reports.
class ReportDraft {
public:
    explicit ReportDraft(CaseSession& session) : m_session(session) {}

    const CaseFile& file() const { return m_session.file(); }

    void add(EventKind what);
    /// Of a field's many values while it is typed, only the last before keep() is written.
    void type(const std::string& key, std::string value);
    void caption(int photo, std::string text);

    Result<> keep();

    /// The case as it would be with everything kept.
    CaseRecord record() const;
    Result<OutgoingCase> outgoing(Masking masking) const;

private:
    std::vector<Event> unsaved() const;

    CaseSession& m_session;
    std::vector<Event> m_added;
    std::map<std::string, std::string> m_typed;
    std::map<int, std::string> m_captions;
};

} // namespace lt
