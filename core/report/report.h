#pragma once

#include "report/link_diagram.h"
#include "report/table.h"

namespace lt {

struct ReportField {
    std::string key;
    std::string label;
    std::string value;  ///< Empty: a blank to fill in.
    std::string remark; ///< Where the value came from, if that matters.
};

struct PartToReturn {
    Part part = Part::Cable;
    std::string title; ///< "Switch leaf1, or the line card that holds port 2".
    bool byElimination = false;
    std::string note; ///< May be empty.
    std::vector<ReportField> identity;
};

struct ReportTrial {
    int number = 0;
    event::TrialStarted start;
    std::optional<event::TrialEnded> end;
    std::string change; ///< "Spare cable 1 fitted".
    std::string fitted; ///< Every unit of the link, as a list in words.
    Seconds duration{};
    int secondsInContact = 0;
    std::optional<int> erroredSeconds; ///< Nothing where neither end was measured.
    PerEnd<EndTotals> ends;
    std::optional<LatencySummary> latency; ///< The next two together.
    std::optional<LatencySummary> idleLatency;
    std::optional<LatencySummary> loadedLatency;

    /// Whether an end's count covers every second and every counter, rather than being a lower bound.
    bool exact(End which) const;
};

/// What every form of a report says. Its text is as nodes and people gave it: each writer makes it safe.
struct Report {
    std::string title; ///< "RMA request" or "Service report".
    bool rma = false;
    bool simulated = false;
    std::string caseId;
    std::string caseVersion; ///< Of the program that opened the case.
    Instant openedAt;

    std::optional<Timed<Conclusion>> conclusion; ///< Nothing while the case is open.
    std::string headline;
    std::optional<double> confidence; ///< Nothing where nothing was concluded.
    std::vector<std::string> reasons;
    std::vector<std::string> actions;
    std::vector<PartToReturn> returns;
    std::vector<std::string> badSpares;
    std::vector<std::string> maintainersNote; ///< Empty unless MPI is to blame for wrong data.

    std::vector<ReportField> paperwork;
    std::vector<ReportField> otherPaperwork; ///< Values that have no place above.
    std::string notes;

    std::optional<LinkDescription> link; ///< As it was found.
    PerEnd<std::string> endNames;
    std::string host;
    std::string peer;
    LinkDiagram diagram;
    std::vector<ReportTrial> trials;
    std::optional<DataCheck> dataCheck;
    std::vector<ReportTable> hardware; ///< The parts seen, and their signal.
    std::vector<Ability> abilities;
    std::vector<Timed<Finding>> findings;
    std::vector<Timed<std::string>> timeline;
};

Report reportOf(const CaseRecord& record);

inline constexpr std::string_view simulatedWarning =
    "SIMULATED: a practice case. No real hardware was measured.";

inline constexpr const char* maintainersNoteTitle = "Note for the MPI library's maintainers";

/// "Fault present", "Clean", "Proves nothing" or "Unfinished".
std::string outcomeText(const ReportTrial& trial);

/// "Case K7-42, opened 2031-03-04 12:00:00 UTC".
std::string caseLine(const Report& report);

/// Which versions of LinkTriage recorded the case and wrote the report.
std::string versionLine(const Report& report);

} // namespace lt
