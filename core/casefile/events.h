#pragma once

#include "base/clock.h"
#include "casefile/drop_history.h"
#include "casefile/message.h"
#include "casefile/node_use.h"
#include "casefile/part_inspection.h"
#include "casefile/places.h"
#include "casefile/vendor_template.h"
#include "diagnosis/finding.h"
#include "diagnosis/kit.h"
#include "diagnosis/settings.h"
#include "diagnosis/trial_log.h"
#include "diagnosis/verdict.h"
#include "link/data_check.h"
#include "link/description.h"
#include "link/interval.h"
#include "link/latency.h"

#include <variant>

namespace lt {

inline constexpr int caseFormat = 2;

/// The port under test and how to reach it.
struct Target {
    std::string host;
    std::string peer;      ///< Empty: none.
    std::string sshConfig; ///< Empty: the user's own.
    std::string device;    ///< Empty until a port is chosen.
    int port = 0;
    std::string linuxSwitch; ///< HOST or HOST:INTERFACE of a switch to log in to. Empty: none.

    bool operator==(const Target&) const = default;
};

/// Marks a case as simulated, and lets the practice rack set itself up again.
struct Practice {
    std::string scenario;
    std::uint64_t seed = 0;

    bool operator==(const Practice&) const = default;
};

/// How a trial came out. Unusable: quiet, but in a way that proves nothing. Undecided: quiet, as a link with
/// a hidden fault is too.
enum class Outcome { Faulty, Clean, Unusable, Undecided };
constexpr auto namesOf(Outcome)
{
    return names("faulty", "clean", "unusable", "undecided");
}

/// The time between two readings of a link that is on watch.
struct TimeAway {
    Interval interval;
    std::uint64_t drops = 0;
    std::string doubt; ///< Why there may have been more drops, as a sentence. Empty where the count is exact.
};

/// The lines of a case file; docs/case-format.md describes each.
namespace event {

struct Opened {
    static constexpr std::string_view tag = "opened";
    int format = caseFormat;
    std::string id; ///< Short enough to say: "K7-42".
    std::string version;
    Target target;
    Kit kit;
    Settings settings;
    std::optional<Practice> practice;
    bool byPhone = false; ///< The program never reached the link: every reading and step is stated.
    bool masked = false;  ///< A copy with aliases in place of host names and addresses.
};

struct LinkDescribed {
    static constexpr std::string_view tag = "described";
    LinkDescription description;
};

struct LinkChanged {
    static constexpr std::string_view tag = "link";
    LinkState link;
};

/// Raw values of the error counters that changed.
struct CountersChanged {
    static constexpr std::string_view tag = "counters";
    End end = End::Near;
    Readings readings;
};

/// A second of live readings, or the time between two that came further apart.
struct Covered {
    static constexpr std::string_view tag = "second";
    Interval interval;
};

struct LatencyMeasured {
    static constexpr std::string_view tag = "latency";
    LatencySummary latency;
};

struct DataChecked {
    static constexpr std::string_view tag = "data_check";
    DataCheck check;
};

/// One of the node's own tools, and what it printed.
struct ToolRan {
    static constexpr std::string_view tag = "tool";
    std::string id;
    std::string command;
    std::optional<int> status; ///< Nothing where it couldn't run or finish; `failure` then says why.
    std::string out;
    std::string err;
    std::string failure;
    std::optional<PartsRead> parts; ///< These two are parsed from `out`.
    std::optional<NodeUse> use;
};

/// A link that nobody was asked to touch went down while a pull was expected, or came back.
struct OtherLinkChanged {
    static constexpr std::string_view tag = "other_link";
    Endpoint port;         ///< Of the node, or of its switch.
    std::string neighbour; ///< What a switch's port leads to; empty where unknown.
    bool up = false;
};

struct Asked {
    static constexpr std::string_view tag = "asked";
    Step step;
};

/// Answers the pending step.
struct Answered {
    static constexpr std::string_view tag = "answered";
    bool done = false;
    Basis basis = Basis::Stated;
    std::string text; ///< For Enter.
    std::optional<Hindrance> why;
};

/// Format 1's ReadingStated of the far end, in a case that is otherwise live.
struct FarCountStated {
    static constexpr std::string_view tag = "far_count";
    std::uint64_t total = 0;
};

/// One end of a link that the program can't reach, as a person read it.
struct ReadingStated {
    static constexpr std::string_view tag = "reading";
    Observation reading{.basis = Basis::Stated}; ///< A bare number is counter::statedErrors.
    LinkState link;
};

/// The link turned out to be made of other parts than the case was opened with.
struct KitChanged {
    static constexpr std::string_view tag = "kit";
    Kit kit;
};

/// The case goes on with another peer than it had, or with its first.
struct PeerChanged {
    static constexpr std::string_view tag = "peer";
    std::string peer;
};

/// Changes what a done step is taken to have done, as when the link is found on another port.
struct Corrected {
    static constexpr std::string_view tag = "corrected";
    Setup setup;
    std::optional<int> port; ///< The switch port that setup's unit turned out to be.
};

/// An answer was wrong. Like the next three, it withdraws a verdict, and the step that waits.
struct Amended {
    static constexpr std::string_view tag = "amended";
    int step = 0;               ///< Its number.
    std::optional<Step> really; ///< Nothing: a step that was said to be done was not, or a no is taken back.
};

/// The technician did what wasn't asked for. It becomes a step that is done.
struct Did {
    static constexpr std::string_view tag = "did";
    Step step;
    Instant from; ///< It began no earlier.
};

/// For each part of which there are more than before, a no to a spare is taken back.
struct SparesChanged {
    static constexpr std::string_view tag = "spares";
    EnumMap<Part, int> spares;
};

/// The case goes on after its verdict.
struct Reopened {
    static constexpr std::string_view tag = "reopened";
};

struct SoakWished {
    static constexpr std::string_view tag = "soak";
    SoakWish wish;
};

struct TrialStarted {
    static constexpr std::string_view tag = "trial";
    std::string name; ///< "Baseline", "Spare cable".
    Instant from;
    Setup setup;
    Basis basis = Basis::Stated; ///< Of the change that led to it.
    LinkState link;
    bool acceptance = false; ///< A soak after the verdict. A fault in it withdraws the verdict.
    bool watch = false;      ///< The link is left alone, and only read now and then.
};

struct TrialEnded {
    static constexpr std::string_view tag = "trial_ended";
    Outcome outcome = Outcome::Unusable;
    std::string note;             ///< What the counts don't show: "Trained at 1x". May be empty.
    std::optional<Unit> setAside; ///< A spare that made the trial unusable, and isn't tried again.
};

/// Adds to the link's history, in place of any earlier account of the same source.
struct DropsCounted {
    static constexpr std::string_view tag = "history";
    DropHistory accounts;
};

/// Both ends' counters as a link is left on watch, and each time that it is read again.
struct WatchRead {
    static constexpr std::string_view tag = "watch_read";
    std::vector<Observation> counters; ///< One for each end that tells its drops.
    std::optional<TimeAway> away;      ///< Since the last such event.
};

struct WatchPlanned {
    static constexpr std::string_view tag = "watch_planned";
    std::optional<Instant> until; ///< Nothing: the watch has told what it can, and the link needs hands.
};

struct Noticed {
    static constexpr std::string_view tag = "noticed";
    Finding finding;
};

struct Concluded {
    static constexpr std::string_view tag = "verdict";
    Verdict verdict;
};

/// The vendor's template that the report follows, kept whole so that the case needs no other file.
struct TemplateChosen {
    static constexpr std::string_view tag = "template";
    std::optional<Part> part; ///< For this part's request only; nothing: for every request.
    VendorTemplate chosen;
};

/// Adds a photo, or with no picture changes the caption of the one that has its number.
struct Photo {
    static constexpr std::string_view tag = "photo";
    int number = 0; ///< From 1; never used twice.
    std::string caption;
    std::string jpegBase64;
    bool removed = false;
};

/// Fields of the report, by key. An empty value removes one.
struct PaperworkSet {
    static constexpr std::string_view tag = "paperwork";
    std::map<std::string, std::string> values;
};

struct MessageReceived {
    static constexpr std::string_view tag = "message";
    Message message;
};

/// The technician's answer to a message's request. An accepted one is asked as a step at once.
struct RequestAnswered {
    static constexpr std::string_view tag = "request_answered";
    std::string id; ///< The message's.
    bool accepted = false;
};

struct Located {
    static constexpr std::string_view tag = "located";
    Places places;
};

/// A part within this case's reach that an earlier case condemned.
struct Flagged {
    static constexpr std::string_view tag = "flagged";
    Part part = Part::Cable;
    std::string serial;      ///< Empty for a switch port. For an adapter without one, its GUID.
    std::optional<int> port; ///< The logical number of a port of this case's switch.
    std::string caseId;
    Instant condemnedAt;

    bool operator==(const Flagged&) const = default;
};

/// What the cases beside this one leave to it, in place of any earlier such event.
struct Shared {
    static constexpr std::string_view tag = "shared";
    std::vector<int> takenPorts;              ///< Of this case's switch, like the next.
    std::vector<int> lentPorts;               ///< In use for a trial, and worth waiting for.
    EnumMap<Part, std::optional<int>> spares; ///< Its share of a shift's kit.

    bool operator==(const Shared&) const = default;
};

/// The pending step gives way to another case.
struct Withdrawn {
    static constexpr std::string_view tag = "withdrawn";
};

} // namespace event

using EventKind =
    std::variant<event::Opened, event::LinkDescribed, event::LinkChanged, event::CountersChanged,
                 event::Covered, event::LatencyMeasured, event::DataChecked, event::Asked, event::Answered,
                 event::FarCountStated, event::KitChanged, event::PeerChanged, event::Corrected,
                 event::TrialStarted, event::TrialEnded, event::Noticed, event::Concluded,
                 event::PaperworkSet, event::ToolRan, event::ReadingStated, event::MessageReceived,
                 event::RequestAnswered, event::Located, event::Flagged, event::TemplateChosen, event::Photo,
                 event::OtherLinkChanged, event::Amended, event::DropsCounted, event::WatchRead,
                 event::WatchPlanned, event::Did, event::SparesChanged, event::Reopened, event::SoakWished,
                 event::Shared, event::Withdrawn>;

struct Event {
    Instant at;
    EventKind what;
};

} // namespace lt
