#include "diagnosis/investigation.h"

#include "diagnosis/forecast.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace lt {

Investigation::Investigation(Premises premises)
    : m_premises(std::move(premises)),
      m_model(std::make_shared<FaultModel>(
          m_premises.healthyErrorsPerHour, m_premises.settings.faintestErrorsPerMinute,
          static_cast<double>(m_premises.settings.longestQuietSpell.count()), m_premises.history))
{
    m_log.stretches.push_back({.fit = TrialFit(*m_model)});
    m_log.stretches.back().fit.weigh(m_model->ofHistory());
}

void Investigation::handled(const Action& action, const Setup& setup, double seconds,
                            EnumMap<Part, bool> stated)
{
    Stretch next{.after = action, .setup = setup, .fit = m_log.now().fit.next(seconds), .stated = stated};
    m_log.postponed.clear();
    // The planner never asks for this many; an edited case file could hold them.
    if (m_log.stretches.size() + 1 >= mostStretches)
        m_log.stretches.pop_back();
    m_log.stretches.push_back(std::move(next));
    // A step that took far longer than usual had a break in it, which is not time spent on the case.
    m_log.secondsSpent += std::min(seconds, 3 * m_premises.secondsFor(action));
    forget();
}

void Investigation::handled(const Action& action, Basis basis)
{
    EnumMap<Part, bool> stated;
    if (action.fit)
        stated[action.fit->part] = basis == Basis::Stated;
    handled(action, m_premises.setupAfter(action, m_log.now().setup), m_premises.secondsFor(action), stated);
}

void Investigation::postpone(const Action& action)
{
    m_log.postponed.push_back(action);
    forget();
}

void Investigation::ruleOut(const Action& action)
{
    m_log.impossible.push_back(action);
    forget();
}

void Investigation::setAside(Unit spare)
{
    m_log.untestable.push_back(spare);
    forget();
}

void Investigation::observe(Evidence second)
{
    Stretch& now = m_log.stretches.back();
    now.fit.observe(second);
    now.seconds += second == Evidence::Unknown ? 0 : 1;
    now.erroredSeconds += second == Evidence::Errored ? 1 : 0;
    now.erredSinceWatch = now.erredSinceWatch || (now.watch.hours > 0 && second == Evidence::Errored);
    m_log.secondsSpent += 1;
    forget();
}

void Investigation::observeTotal(int seconds, std::uint64_t errors)
{
    Stretch& now = m_log.stretches.back();
    now.fit.observeTotal(seconds, errors);
    now.seconds += seconds;
    now.erroredSeconds += errors > 0 ? 1 : 0;
    // Nobody stands at the rack through a long interval.
    constexpr int longestWaitedOut = 900;
    m_log.secondsSpent += std::min(seconds, longestWaitedOut);
    forget();
}

void Investigation::observeMargin(End end, const FecCounts& counts)
{
    m_log.stretches.back().margin[end] += counts;
    forget();
}

void Investigation::observeWatch(const DropCount& count, std::optional<std::uint64_t> errors)
{
    // A watch is weighed whole, however often it was read, since the drops of one day hang together.
    Stretch& now = m_log.stretches.back();
    const Fits earlier = m_model->ofWatch(now.watch);
    now.watch = {now.watch.hours + count.hours, now.watch.drops + count.drops};
    now.fit.weigh(m_model->ofWatch(now.watch), &earlier);
    // Every link-up brings errors of its own.
    if (errors && count.drops == 0) {
        now.fit.observeTotal(static_cast<int>(count.hours * 3600), *errors, true);
        now.tooManyOnWatch = now.tooManyOnWatch || m_premises.tooManyFor(count.hours, *errors);
    }
    m_log.secondsSpent = 0;
    forget();
}

void Investigation::ruleOutLeaving()
{
    m_log.leaveRefused = true;
    forget();
}

void Investigation::setPremises(const Premises& premises)
{
    if (std::exchange(m_premises, premises) != premises)
        forget();
}

void Investigation::forget()
{
    m_belief.reset();
    m_advice.reset();
}

const Belief& Investigation::belief() const
{
    if (!m_belief)
        m_belief = weigh(*m_model, m_premises, m_log);
    return *m_belief;
}

Advice Investigation::advise() const
{
    if (!m_advice)
        m_advice = plan(*m_model, m_premises, m_log, belief());
    return *m_advice;
}

Conclusion Investigation::conclusionSoFar() const
{
    return conclude(m_premises, m_log, belief());
}

bool Investigation::outOfTime() const
{
    Premises unhurried = m_premises;
    unhurried.kit.minutesAtHand = std::numeric_limits<int>::max();
    return std::holds_alternative<Conclusion>(advise()) &&
           !std::holds_alternative<Conclusion>(plan(*m_model, unhurried, m_log, belief()));
}

Gain Investigation::gainOf(const Action& action) const
{
    const double open = std::max(doubt(truthsOf(belief())), 1e-9);
    Gain best{0, m_premises.secondsFor(action)};
    for (const Prospect& prospect : forecast(*m_model, m_premises, m_log, belief(), action, doubt)) {
        const Gain gain{1 - prospect.remaining / open, m_premises.secondsFor(action) + prospect.seconds};
        if (gain.share * best.seconds > best.share * gain.seconds)
            best = gain;
    }
    return best;
}

int Investigation::secondsOfSoakLeft() const
{
    Investigation quiet = *this;
    int seconds = 0;
    while (std::holds_alternative<Soak>(quiet.advise())) {
        const int stride = 1 + seconds / 6;
        quiet.observeTotal(stride, 0);
        for (const End end : valuesOf<End>())
            quiet.observeMargin(end,
                                m_log.now().margin[end] * (1.0 * stride / std::max(1, m_log.now().seconds)));
        seconds += stride;
    }
    return seconds;
}

} // namespace lt
