#pragma once

#include "diagnosis/kit.h"
#include "diagnosis/settings.h"
#include "diagnosis/trial_fit.h"

namespace lt {

/// Handling the link: fitting a unit, or with none, reseating both ends.
struct Action {
    std::optional<Unit> fit;

    bool operator==(const Action&) const = default;
};

/// How much likelier than usual each fault is, from what was seen before any swap.
struct PriorWeights {
    EnumMap<Part, double> parts{{1, 1, 1, 1, 1}};
    double contact = 1;
    double nothing = 1;

    bool operator==(const PriorWeights&) const = default;
};

/// What the technician wants of the soak, until the link is handled again.
struct SoakWish {
    int leastSeconds = 0;
    bool skipped = false;

    bool operator==(const SoakWish&) const = default;
};

/// What the reasoning starts from.
struct Premises {
    Kit kit;
    /// Parts whose one spare is a healthy neighbour's, and goes back at the end.
    EnumMap<Part, bool> borrowed;
    Settings settings;
    double healthyErrorsPerHour = 0.5;
    PriorWeights weights;
    std::optional<DropCount> history; ///< Before the case, without the drops that are explained.
    MarginLimit marginLimit;
    bool canLeave = false; ///< Somebody will come back to a link that is left on watch.
    SoakWish soak;

    std::vector<Part> parts() const;
    double secondsAtHand() const;
    double secondsFor(const Action& action) const;
    bool tooManyFor(double hours, std::uint64_t errors) const;
    Setup setupAfter(const Action& action, Setup before) const;
    bool operator==(const Premises&) const = default;
};

/// From one handling to the next. It may hold no seconds.
struct Stretch {
    std::optional<Action> after; ///< Nothing for the baseline.
    Setup setup;
    TrialFit fit;
    int seconds = 0; ///< Quiet or errored, with somebody there.
    int erroredSeconds = 0;
    PerEnd<FecCounts> margin;
    DropCount watch;             ///< While it was left on watch.
    bool tooManyOnWatch = false; ///< The watch counted more errors than a healthy link has.
    bool erredSinceWatch = false;
    EnumMap<Part, bool> stated; ///< The swaps before it that rest on a person's word alone.

    bool marginIsPoor(const MarginLimit& limit) const;
    /// On watch or since, so that a soak can show the fault.
    bool erredOnWatch() const { return tooManyOnWatch || erredSinceWatch; }
};

/// All that has been done and seen.
struct TrialLog {
    std::vector<Stretch> stretches; ///< Never empty; the last is the present one.
    std::vector<Action> impossible;
    std::vector<Action> postponed; ///< Until the link has been handled in another way.
    std::vector<Unit> untestable;  ///< Spares with which the link can't be compared.
    double secondsSpent = 0;       ///< In this visit.
    bool leaveRefused = false;

    const Stretch& now() const { return stretches.back(); }
    bool everFitted(Unit unit) const;
    bool marginWasPoor(const MarginLimit& limit) const;
    int secondsSoaked() const;
    /// Seconds of evidence with this setup, over all stretches.
    int secondsWith(const Setup& setup) const;
    /// Whether the link was watched with a spare in this place.
    bool substituted(Part part) const;
};

} // namespace lt
