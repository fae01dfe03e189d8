#pragma once

#include "report/outgoing_case.h"
#include "wizard/wizard.h"

namespace lt {

/// What the report page adds to a case. Whatever the file can't take waits here, and still goes into reports.
class ReportDraft {
public:
    explicit ReportDraft(Wizard& wizard) : m_wizard(wizard) {}

    const CaseFile& file() const { return m_wizard.file(); }

    void add(decltype(Event::what) what);
    /// Of a field's many values while it is typed, only the last before keep() is written.
    void type(const std::string& key, std::string value);
    void caption(int photo, std::string text);

    Result<> keep();

    /// The case as it would be with everything kept.
    CaseRecord record() const;
    Result<OutgoingCase> outgoing(Masking masking) const;

private:
    std::vector<Event> unsaved() const;

    Wizard& m_wizard;
    std::vector<Event> m_added;
    std::map<std::string, std::string> m_typed;
    std::map<int, std::string> m_captions;
};

} // namespace lt
