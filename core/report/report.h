#pragma once

#include "report/causes.h"
#include "report/link_diagram.h"
#include "report/table.h"
#include "safety/close_out.h"

namespace lt {

/// A vendor's copy of an RMA request leaves out what only concerns the site. A service report has one form.
enum class Audience { Site, Vendor };

struct ReportField {
    std::string key;
    std::string label;
    std::string value;  ///< Empty: a blank to fill in.
    std::string remark; ///< Where the value came from, if that matters.
    bool required = false;
    bool severalLines = false;
};

/// One RMA request.
struct PartToReturn {
    Part part = Part::Cable;
    std::string title; ///< "Switch leaf1, or the line card that holds port 2".
    bool byElimination = false;
    std::string note;  ///< May be empty.
    std::string fault; ///< What the link did with it and without it, in one sentence. May be empty.
    std::vector<ReportField> identity;
    bool replaced = false;
    std::string replacement; ///< What is in its place, as a sentence.
    std::vector<ReportField> replacementIdentity;
    VendorTemplate wording; ///< With the usual words where the template has none.
    std::vector<ReportField> references;
    int number = 1; ///< Among the case's requests.
};

struct ReportTrial {
    int number = 0;
    event::TrialStarted start;
    std::optional<event::TrialEnded> end;
    std::string change;                                ///< "Spare cable 1 fitted".
    std::string fitted;                                ///< Every unit of the link, as a list in words.
    std::vector<std::pair<Part, std::string>> serials; ///< As read with these units fitted.
    std::string load;                                  ///< "12 Gb/s each way"; empty where unknown.
    std::string trouble;                               ///< With the link itself, as a phrase. May be empty.
    std::uint64_t errorLimit = 0;                      ///< For both ends together, over the whole trial.
    PerEnd<std::optional<double>> overCorrectedRate;
    Seconds duration{};
    int secondsInContact = 0;
    std::optional<int> erroredSeconds; ///< Nothing where neither end was measured.
    PerEnd<EndTotals> ends;
    Watch watch;                           ///< Where start.watch.
    std::optional<LatencySummary> latency; ///< The next two together.
    std::optional<LatencySummary> idleLatency;
    std::optional<LatencySummary> loadedLatency;

    /// Whether an end's count covers every second and every counter, rather than being a lower bound.
    bool exact(End which) const;
    /// The limit less the errors seen; nothing where neither end was measured.
    std::optional<double> margin() const;
};

/// What every form of a report says. Its text is as nodes and people gave it: each writer makes it safe.
struct Report {
    std::string title; ///< "RMA request" or "Service report".
    bool rma = false;
    bool simulated = false;
    bool masked = false;
    bool byPhone = false;
    std::string caseId;
    std::string caseVersion; ///< Of the program that opened the case.
    Instant openedAt;

    std::optional<Timed<Conclusion>> conclusion; ///< Nothing while the case is open.
    std::string symptom;                         ///< These two open an RMA request. They may be empty.
    std::string firstSeen;
    std::string headline;
    std::optional<double> confidence; ///< Nothing where nothing was concluded.
    std::vector<std::string> reasons;
    std::vector<std::string> actions;
    std::vector<PartToReturn> returns;
    int requestsInCase = 0; ///< More than `returns` holds, where one part's request was asked for.
    std::vector<std::string> badSpares;
    std::vector<std::string> maintainersNote; ///< Empty unless MPI is to blame for wrong data.

    std::vector<ReportField> paperwork;
    std::vector<ReportField> otherPaperwork; ///< Values that have no place above.
    std::string notes;
    std::vector<Timed<event::Photo>> photos;

    std::optional<LinkDescription> link; ///< As it was found.
    PerEnd<std::string> endNames;
    std::string host;
    std::string peer;
    LinkDiagram diagram;
    Places places;
    std::vector<ReportTrial> trials;
    CaseState state = CaseState::Open;
    DropHistory history;
    MarginLimit marginLimit;
    std::string limitSource; ///< Where the trials' limits come from, in whole sentences.
    std::vector<CauseChecked> causes;
    std::vector<NodeFact> versions;
    std::vector<CloseOutItem> closeOut;
    std::optional<DataCheck> dataCheck;
    std::vector<ReportTable> hardware; ///< The parts seen, and their signal.
    std::vector<Ability> abilities;
    std::vector<Timed<Finding>> findings;
    std::vector<Timed<std::string>> timeline;
};

/// With `only`, the request for that part and no other.
Report reportOf(const CaseRecord& record, std::optional<Part> only = {}, Audience audience = Audience::Site);

/// The required fields that are still empty, each under the key that sets it.
std::vector<ReportField> missingFields(const Report& report);

/// What the requests' templates remind the sender of, each once.
std::vector<std::string> remindersOf(const Report& report);

} // namespace lt
