#pragma once

#include "casefile/events.h"
#include "diagnosis/judge.h"

#include <set>
#include <span>

namespace lt {

template <class T>
struct Timed {
    Instant at;
    T value;
};

struct StepRecord {
    Step step; ///< As it really was.
    Instant askedAt;
    std::optional<Timed<event::Answered>> answer;
    Setup fittedBefore;
    Setup fitted;           ///< Once it was answered.
    bool withdrawn = false; ///< It gave way to another, or its answer was taken back.
    bool undone = false;    ///< Said to be done, and then taken back.
    std::string adapterId;  ///< When it was asked.
    /// What the parts last said while it waited, which shows a swap before anyone says Done.
    std::optional<Timed<PartsRead>> partsMeanwhile;

    std::optional<Step> asked; ///< Where a correction replaced it.

    bool done() const { return answer && answer->value.done && !undone; }
    bool refused() const { return answer && !answer->value.done; }
};

/// One end's counters over a trial.
struct EndTotals {
    int secondsRead = 0;
    int secondsComplete = 0; ///< In which every physical counter could tell.
    Rises rises;
    bool stated = false;          ///< A person read them.
    int secondsOverCorrected = 0; ///< In which error correction repaired more than its limit.
    double bitsOverCorrected = 0; ///< All that it repaired in those.

    /// Physical errors, or nothing where the end was never read.
    std::optional<std::uint64_t> errors() const;
};

/// Places in one of a record's lists.
struct IndexRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

struct MessageRecord {
    Instant at;
    Message message;
    std::optional<bool> accepted; ///< Of its request, once the technician has answered.
};

/// What has been read of a link that was left on watch.
struct Watch {
    std::vector<Observation> counters; ///< As last read.
    Instant readAt;
    std::vector<TimeAway> away;
    std::optional<Instant> until; ///< Nothing: it needs hands.

    /// Since the link was left. Only a lower bound unless isExact().
    std::uint64_t drops() const;
    bool isExact() const;
};

/// The link watched with one set of parts fitted.
struct Trial {
    int number = 0; ///< From 1.
    std::size_t stepsBefore = 0;
    event::TrialStarted start;
    std::vector<Unit> changed; ///< Against the trial before.
    std::string adapterId;     ///< Empty where unknown.
    std::optional<event::TrialEnded> end;
    Instant until;          ///< How far its readings reach.
    int seconds = 0;        ///< Without the time that no reading covers.
    int erroredSeconds = 0; ///< Live seconds with uncorrected errors.
    int secondsDown = 0;
    std::optional<LinkRate> degradedTo;
    PerEnd<EndTotals> ends;
    IndexRange intervals;
    IndexRange latency;
    int overlaps = 0;     ///< The intervals that reached back into time that others had covered.
    Instant coveredUntil; ///< By any interval.
    Instant statedUntil;  ///< By typed readings.
    Watch watch;          ///< Where start.watch; its time is in none of the record's intervals.

    /// As either end counted them.
    std::uint64_t linkDrops() const;
    /// Physical errors seen at both ends together.
    std::uint64_t errors() const;
};

/// How far a case was when it went on after a verdict.
struct Reopening {
    std::size_t trials = 0;
    std::size_t inspections = 0;
};

enum class CaseState { Open, OnWatch, NeedsHands, Finished };
constexpr auto namesOf(CaseState)
{
    return names("open", "on_watch", "needs_hands", "finished");
}

/// Readings that come every second from a live link.
bool isLiveReading(const EventKind& what);

/// Everything known about a case: the fold of its events. Window, terminal and report all read this.
struct CaseRecord {
    event::Opened opening;
    Instant openedAt;
    Instant lastAt;

    std::optional<LinkDescription> original; ///< The link before anything was touched.
    std::optional<LinkDescription> current;
    std::optional<LinkRate> describedRate; ///< The original's expected rate, before anybody's word on it.
    std::vector<Timed<LinkState>> linkChanges;
    std::vector<Timed<event::OtherLinkChanged>> otherLinks;
    PerEnd<Readings> counters; ///< The latest raw values.
    DropHistory history;
    bool historyWasRead = false; ///< From the node, besides what the ticket says.

    Standard standard;               ///< What the link is held to.
    std::vector<Interval> intervals; ///< As they came. A long one comes after the seconds that it overlaps.
    Instant secondsUntil;            ///< The end of the last live second.
    std::vector<Timed<LatencySummary>> latency;
    std::optional<DataCheck> dataCheck;
    std::vector<Timed<event::ToolRan>> tools;

    std::vector<PartInspection> inspections;
    PerEnd<std::optional<Observation>> lastStated; ///< Nothing again after a trial, and after handling.

    std::vector<StepRecord> steps;
    std::size_t stepsUpToHandling = 0; ///< Up to and including the last physical step that was done.
    std::size_t stepsBeforePeer = 0;   ///< Those asked while another node was the peer.
    Setup fitted;                      ///< After the steps done so far.
    std::map<int, int> portOfUnit;     ///< Switch port units and their logical numbers, where known.
    std::vector<Trial> trials;
    std::vector<Timed<Finding>> findings;
    std::optional<Timed<Verdict>> verdict;
    std::vector<Timed<Verdict>> withdrawnVerdicts;
    std::optional<Reopening> reopening; ///< The last.
    int corrections = 0;                ///< Grows whenever the past is changed.
    SoakWish soak;
    std::map<std::string, std::string> paperwork;
    std::set<std::string> paperworkEmptied;                  ///< The keys whose value was ever taken away.
    std::map<std::optional<Part>, VendorTemplate> templates; ///< As in event::TemplateChosen.
    std::map<int, Timed<event::Photo>> photos;               ///< By number, without the removed ones.
    int lastPhotoNumber = 0;

    std::vector<MessageRecord> messages;
    Places places;
    std::vector<event::Flagged> flagged;
    event::Shared shared;

    int revision = 0; ///< Grows with every event but a live reading.

    void apply(const Event& event);

    bool simulated() const { return opening.practice.has_value(); }
    LinkState link() const { return linkChanges.empty() ? LinkState{} : linkChanges.back().value; }
    /// The step that waits for an answer, or null.
    const Step* pendingStep() const;
    /// The trial that is running, or null.
    const Trial* openTrial() const;
    /// The same where the link is left on watch.
    const Trial* openWatch() const;
    /// Whether the last trial is a watch, or the last before a verdict. Parts may then change with no step.
    bool wasLeftAlone() const;
    CaseState state() const;
    std::span<const Interval> intervalsOf(const Trial& trial) const;
    std::span<const Timed<LatencySummary>> latencyOf(const Trial& trial) const;
    /// Whether a Confirm step was agreed to; nothing where it wasn't answered.
    std::optional<bool> confirmed(std::string_view id) const;
    /// `set` without the fields that have that value already.
    event::PaperworkSet changesAmong(event::PaperworkSet set) const;
    /// The far end that the link had at the start, where it is known.
    std::optional<Endpoint> originalFarEnd() const;
};

} // namespace lt
