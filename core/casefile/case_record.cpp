#include "casefile/case_record.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "link/part_query.h"

#include <algorithm>
#include <utility>

namespace lt {
namespace {

bool isAboutPeer(std::string_view stepId)
{
    return stepId == "back-to-back" || stepId == "peer-jobs-running";
}

void addSecond(Trial& trial, const event::Covered& covered)
{
    trial.until = covered.from + Seconds(1);
    ++trial.seconds;
    trial.erroredSeconds += covered.second.rise(Trouble::Physical) > 0 ? 1 : 0;
    for (const End end : valuesOf<End>()) {
        const EndSecond& second = covered.second.ends[end];
        EndTotals& totals = trial.ends[end];
        totals.secondsRead += second.read ? 1 : 0;
        totals.secondsComplete += second.complete() ? 1 : 0;
        for (const auto& [name, rise] : second.rises)
            totals.rises[name] += rise;
    }
}

EndSecond countedBetween(const Readings& before, const Readings& after)
{
    EndSecond counted;
    for (const auto& [name, reading] : after) {
        const auto earlier = before.find(name);
        if (earlier == before.end())
            continue;
        const Rise rise = riseBetween(earlier->second, reading);
        if (rise.atLeast > 0)
            counted.rises[name] = rise.atLeast;
        if (isPhysical(name) && rise.exact)
            counted.read = true;
        else if (isPhysical(name))
            counted.unknown.push_back(name);
    }
    return counted;
}

void addSpan(Trial& trial, StatedSpan span)
{
    const auto secondsOf = [](Milliseconds time) {
        return static_cast<int>(std::min<Milliseconds>(time, std::chrono::days(1)) / Seconds(1));
    };
    const int seconds = secondsOf(span.until - span.from);
    trial.until = std::max(trial.until, span.until);
    trial.seconds = secondsOf(trial.until - trial.start.from);
    trial.erroredSeconds += span.counted.rise(Trouble::Physical) > 0 ? 1 : 0; // at least
    EndTotals& totals = trial.ends[span.end];
    totals.secondsRead += span.counted.read ? seconds : 0;
    totals.secondsComplete += span.counted.complete() ? seconds : 0;
    for (const auto& [name, rise] : span.counted.rises)
        totals.rises[name] += rise;
    trial.spans.push_back(std::move(span));
}

/// A link that fails its acceptance is not what the verdict said, unless that left a bad part in it.
void withdrawVerdictAfter(const Trial& failed, CaseRecord& record, Instant at)
{
    const auto& named = record.verdict->value.conclusion.parts;
    if (std::ranges::any_of(named, [&](Part part) { return failed.start.setup[part] == 0; }))
        return;
    record.withdrawnVerdicts.push_back(*record.verdict);
    record.verdict = {at,
                      {{.trials = {failed.number}},
                       i18n("The link failed its acceptance soak, so the earlier verdict is withdrawn."),
                       {i18n("Trial %1 (%2): %3", failed.number, failed.start.name, failed.end->note)},
                       {i18n("Return nothing on this evidence."),
                        i18n("Keep the link out of service, and test it again while the fault shows.")}}};
}

// Events that don't fit the state, which only an edited file can hold, change nothing.
struct Fold {
    CaseRecord& record;
    Instant at;

    Trial* runningTrial() const { return record.openTrial() ? &record.trials.back() : nullptr; }

    void operator()(const event::Opened& opened) const
    {
        record.opening = opened;
        record.openedAt = at;
    }

    void operator()(const event::LinkDescribed& described) const
    {
        record.current = described.description;
        if (record.trials.empty() || !record.original)
            record.original = described.description;
        // A link that was down at the start shows its far end only later.
        const auto& farEnd = described.description.link.farEnd;
        if (farEnd && record.fitted[Part::SwitchPort] == 0 && !record.pendingStep() &&
            !record.portOfUnit.contains(0)) {
            record.portOfUnit[0] = farEnd->port;
            if (record.original && !record.original->link.farEnd)
                record.original->link.farEnd = farEnd;
        }
    }

    void operator()(const event::LinkChanged& changed) const
    {
        record.linkChanges.push_back({at, changed.link});
    }

    void operator()(const event::OtherLinkChanged& changed) const
    {
        record.otherLinks.push_back({at, changed});
    }

    void operator()(const event::CountersChanged& changed) const
    {
        for (const auto& [name, reading] : changed.readings)
            record.counters[changed.end][name] = reading;
    }

    void operator()(const event::Covered& covered) const
    {
        // A case reopened within a second covers that second twice.
        if (!record.seconds.empty() && covered.from <= record.seconds.back().at)
            return;
        record.seconds.push_back({covered.from, covered.second});
        if (Trial* trial = runningTrial(); trial && covered.from >= trial->start.from)
            addSecond(*trial, covered);
    }

    void operator()(const event::LatencyMeasured& measured) const
    {
        record.latency.push_back({at, measured.latency});
        if (Trial* trial = runningTrial(); trial && at - Seconds(1) >= trial->start.from)
            trial->latency.push_back(measured.latency);
    }

    void operator()(const event::DataChecked& checked) const { record.dataCheck = checked.check; }

    void operator()(const event::ToolRan& ran) const
    {
        record.tools.push_back({at, ran});
        if (ran.id != part_query::toolId)
            return;
        if (const Step* step = record.pendingStep(); step && step->physical()) {
            record.steps.back().partsMeanwhile = {at, sightingIn(ran.out)};
            return;
        }
        Sighting& seen = record.sightings.emplace_back(sightingIn(ran.out));
        seen.stepsBefore = record.steps.size();
        seen.trialsBefore = record.trials.size();
        seen.setup = record.fitted;
    }

    void operator()(const event::Asked& asked) const
    {
        record.steps.push_back({.step = asked.step,
                                .askedAt = at,
                                .fittedBefore = record.fitted,
                                .adapterGuid = record.current ? record.current->nearEnd.guid : ""});
    }

    void operator()(const event::Answered& answered) const
    {
        const Step* step = record.pendingStep();
        if (!step)
            return;
        if (answered.done && step->physical()) {
            record.stepsUpToHandling = record.steps.size();
            record.statedFarCount.reset();
            record.lastReading = {};
        }
        if (answered.done && step->physical() && step->unit) {
            record.fitted = record.opening.kit.withFitted(record.fitted, *step->unit);
            if (step->unit->part == Part::SwitchPort && step->port)
                record.portOfUnit[step->unit->number] = *step->port;
        }
        record.steps.back().answer = {at, answered};
        record.steps.back().fitted = record.fitted;
    }

    void operator()(const event::FarCountStated& stated) const
    {
        const auto before = std::exchange(record.statedFarCount, stated.total);
        Trial* trial = runningTrial();
        if (!trial || !before)
            return;
        StatedRise span{trial->stated.empty() ? trial->start.from : trial->stated.back().until};
        span.until = std::max(span.from, trial->until);
        if (stated.total >= *before) {
            span.rise = stated.total - *before;
            EndTotals& totals = trial->ends[End::Far];
            totals.secondsRead += static_cast<int>((span.until - span.from) / Seconds(1));
            if (span.rise > 0)
                totals.rises[std::string(counter::statedErrors)] += *span.rise;
        }
        trial->stated.push_back(span);
    }

    void operator()(const event::ReadingStated& stated) const
    {
        (*this)(event::CountersChanged{stated.end, stated.readings});
        const auto before = std::exchange(record.lastReading[stated.end], stated);
        if (Trial* trial = runningTrial(); trial && before && before->takenAt <= stated.takenAt)
            addSpan(*trial, {stated.end, before->takenAt, stated.takenAt,
                             countedBetween(before->readings, stated.readings), stated.link});
    }

    void operator()(const event::MessageReceived& received) const
    {
        record.messages.push_back({at, received.message, {}});
    }

    void operator()(const event::RequestAnswered& answered) const
    {
        for (MessageRecord& each : record.messages)
            if (each.message.id == answered.id && each.message.request)
                each.accepted = answered.accepted;
        // The step that waited gives way. It may be asked again, under a new number.
        if (answered.accepted && record.pendingStep())
            record.steps.back().withdrawn = true;
    }

    void operator()(const event::Located& located) const { record.places = located.places; }

    void operator()(const event::Flagged& flagged) const { record.flagged.push_back(flagged); }

    void operator()(const event::KitChanged& changed) const { record.opening.kit = changed.kit; }

    void operator()(const event::PeerChanged& changed) const
    {
        if (withoutUser(std::exchange(record.opening.target.peer, changed.peer)) == withoutUser(changed.peer))
            return;
        record.stepsBeforePeer = record.steps.size();
        if (const Step* step = record.pendingStep(); step && isAboutPeer(step->id))
            record.steps.back().withdrawn = true;
    }

    void operator()(const event::Corrected& corrected) const
    {
        record.fitted = corrected.setup;
        // Until a trial has run with them, the last step and what was seen after it are corrected too.
        const auto handling = record.stepsUpToHandling;
        if (handling > (record.trials.empty() ? 0 : record.trials.back().stepsBefore)) {
            record.steps[handling - 1].fitted = corrected.setup;
            for (Sighting& sighting : record.sightings)
                if (sighting.stepsBefore >= handling)
                    sighting.setup = corrected.setup;
        }
        if (!record.sightings.empty() && record.verdict &&
            record.sightings.back().trialsBefore == record.trials.size())
            record.sightings.back().setup = corrected.setup;
        if (corrected.port)
            record.portOfUnit[corrected.setup[Part::SwitchPort]] = *corrected.port;
    }

    void operator()(const event::Amended& amended) const
    {
        const std::size_t number = record.stepsUpToHandling;
        if (number == 0 || !std::cmp_equal(number, amended.step))
            return;
        record.steps[number - 1].undone = true;
        std::erase_if(record.sightings, [&](const Sighting& each) { return each.stepsBefore >= number; });
        record.fitted = record.steps[number - 1].fittedBefore;
        record.stepsUpToHandling = 0;
        for (std::size_t index = 0; index < number; ++index)
            if (record.steps[index].step.physical() && record.steps[index].done())
                record.stepsUpToHandling = index + 1;
    }

    void operator()(const event::TrialStarted& started) const
    {
        const Setup before = record.trials.empty() ? Setup{} : record.trials.back().start.setup;
        record.trials.push_back({.number = static_cast<int>(record.trials.size()) + 1,
                                 .stepsBefore = record.steps.size(),
                                 .start = started,
                                 .changed = unitsChanged(before, started.setup),
                                 .adapterGuid = record.current ? record.current->nearEnd.guid : "",
                                 .until = started.from});
    }

    void operator()(const event::TrialEnded& ended) const
    {
        if (Trial* trial = runningTrial()) {
            trial->end = ended;
            if (record.verdict && trial->start.acceptance && ended.outcome == Outcome::Faulty)
                withdrawVerdictAfter(*trial, record, at);
        }
        record.statedFarCount.reset();
        record.lastReading = {};
    }

    void operator()(const event::Noticed& noticed) const { record.findings.push_back({at, noticed.finding}); }

    void operator()(const event::Concluded& concluded) const { record.verdict = {at, concluded.verdict}; }

    void operator()(const event::TemplateChosen& event) const
    {
        if (!event.part)
            record.templates.clear();
        record.templates[event.part] = event.chosen;
    }

    void operator()(const event::Photo& photo) const
    {
        record.lastPhotoNumber = std::max(record.lastPhotoNumber, photo.number);
        if (photo.removed)
            record.photos.erase(photo.number);
        else if (!photo.jpegBase64.empty())
            record.photos[photo.number] = {at, photo};
        else if (const auto known = record.photos.find(photo.number); known != record.photos.end())
            known->second.value.caption = photo.caption;
    }

    void operator()(const event::PaperworkSet& set) const
    {
        for (const auto& [key, value] : set.values) {
            if (value.empty()) {
                record.paperwork.erase(key);
                record.paperworkEmptied.insert(key);
            } else {
                record.paperwork[key] = value;
            }
        }
    }
};

} // namespace

std::optional<std::uint64_t> EndTotals::errors() const
{
    const auto seen = EndSecond{.rises = rises}.rise(Trouble::Physical);
    return seen > 0 || secondsRead > 0 ? std::optional(seen) : std::nullopt;
}

std::uint64_t Trial::linkDrops() const
{
    std::uint64_t drops = 0;
    for (const EndTotals& totals : ends.values)
        if (const auto counted = totals.rises.find(counter::linkDowned); counted != totals.rises.end())
            drops = std::max(drops, counted->second);
    return drops;
}

std::uint64_t Trial::errors() const
{
    return ends[End::Near].errors().value_or(0) + ends[End::Far].errors().value_or(0);
}

void CaseRecord::apply(const Event& event)
{
    lastAt = std::max(lastAt, event.at);
    std::visit(Fold{*this, event.at}, event.what);
}

const Step* CaseRecord::pendingStep() const
{
    return verdict || steps.empty() || steps.back().answer || steps.back().withdrawn ? nullptr
                                                                                     : &steps.back().step;
}

const Trial* CaseRecord::openTrial() const
{
    return trials.empty() || trials.back().end ? nullptr : &trials.back();
}

std::span<const Timed<Second>> CaseRecord::secondsOf(const Trial& trial, Instant since) const
{
    const auto firstFrom = [this](Instant at) {
        return std::partition_point(seconds.begin(), seconds.end(),
                                    [at](const Timed<Second>& second) { return second.at < at; });
    };
    return {firstFrom(std::min(std::max(since, trial.start.from), trial.until)), firstFrom(trial.until)};
}

std::optional<bool> CaseRecord::confirmed(std::string_view id) const
{
    // What was said of one peer doesn't hold for the next.
    const auto asked = std::span(steps).subspan(isAboutPeer(id) ? stepsBeforePeer : 0);
    for (auto each = asked.rbegin(); each != asked.rend(); ++each)
        if (each->step.id == id && each->answer)
            return each->done();
    return std::nullopt;
}

event::PaperworkSet CaseRecord::changesAmong(event::PaperworkSet set) const
{
    std::erase_if(set.values, [this](const auto& field) {
        const auto known = paperwork.find(field.first);
        return field.second == (known == paperwork.end() ? "" : known->second);
    });
    return set;
}

std::optional<Endpoint> CaseRecord::originalFarEnd() const
{
    return original ? original->link.farEnd : std::nullopt;
}

} // namespace lt
