#include "diagnosis/trial_fit.h"

#include <algorithm>
#include <cmath>

namespace lt {
namespace {

// Keeps hopeless likelihoods clear of denormal numbers, which are slow.
constexpr double hopeless = 1e-100;

/// The weights of going from each of two states to each, as `by` times e to the `scale`.
struct Transition {
    std::array<std::array<double, 2>, 2> by{{{1, 0}, {0, 1}}};
    double scale = 0;

    Transition then(const Transition& next) const
    {
        Transition both{{}, scale + next.scale};
        double largest = hopeless;
        for (const std::size_t from : {0, 1})
            for (const std::size_t to : {0, 1})
                largest = std::max(largest, both.by[from][to] =
                                                by[from][0] * next.by[0][to] + by[from][1] * next.by[1][to]);
        for (auto& row : both.by)
            row = {row[0] / largest, row[1] / largest};
        both.scale += std::log(largest);
        return both;
    }

    Transition repeated(int times) const
    {
        Transition result;
        for (Transition square = *this; times > 0; times /= 2, square = square.then(square))
            if (times % 2 == 1)
                result = result.then(square);
        return result;
    }
};

/// How well k errored seconds explain a total of errors: as `most` to the k, less `fewest` to the k. That is
/// zero for none, falls where k passes the total, and also where it would take very large bursts.
struct TotalFit {
    double most = 0;
    double fewest = 0;

    explicit TotalFit(std::uint64_t errors)
    {
        constexpr double usualLargestBurst = 30;
        const auto total = static_cast<double>(std::min<std::uint64_t>(errors, 1'000'000));
        most = errors == 0 ? 0 : std::exp(-2 / total);
        fewest = most * std::exp(-usualLargestBurst / std::max(total, 1.0));
    }

    /// `second` gives one second's Transition, in which errors are weighted by its argument.
    Transition over(int seconds, const auto& second) const
    {
        Transition fit = second(most).repeated(seconds);
        if (most == 0)
            return fit;
        const Transition tooFew = second(fewest).repeated(seconds);
        for (const std::size_t from : {0, 1})
            for (const std::size_t to : {0, 1})
                fit.by[from][to] = std::max(0.0, fit.by[from][to] - tooFew.by[from][to] *
                                                                        std::exp(tooFew.scale - fit.scale));
        return fit;
    }
};

} // namespace

TrialFit::TrialFit(const FaultModel& model) : m_model(&model)
{
    for (const Behaviour& behaviour : model.behaviours())
        m_phases[Fresh].push_back({behaviour.shareOn(), 1 - behaviour.shareOn()});
    m_phases[Carried] = m_phases[Fresh];
}

TrialFit TrialFit::next(double handlingSeconds) const
{
    TrialFit following(*m_model);
    for (std::size_t index = 0; index < m_phases[Carried].size(); ++index) {
        const Phase& phase = m_phases[Carried][index];
        const double on =
            m_model->behaviours()[index].onAfter(phase.on / (phase.on + phase.off), handlingSeconds);
        following.m_phases[Carried][index] = {on, 1 - on};
    }
    return following;
}

void TrialFit::advance(Phases& phases, Evidence evidence) const
{
    const auto chance = [evidence](double errored) {
        return evidence == Evidence::Unknown ? 1 : evidence == Evidence::Errored ? errored : 1 - errored;
    };
    const double whileOff = chance(m_model->healthyErrored(false));
    const auto& behaviours = m_model->behaviours();
    for (std::size_t index = 0; index < phases.size(); ++index) {
        const Behaviour& behaviour = behaviours[index];
        const double on = phases[index].on * chance(behaviour.errored);
        const double off = phases[index].off * whileOff;
        const double turned = off * behaviour.turnOn - on * behaviour.turnOff;
        phases[index] = {on + turned, off - turned};
    }
}

void TrialFit::observe(Evidence evidence)
{
    for (Phases& phases : m_phases)
        advance(phases, evidence);
    const double errored = m_model->healthyErrored(m_lastErrored);
    if (evidence != Evidence::Unknown)
        m_healthy *= evidence == Evidence::Errored ? errored : 1 - errored;
    m_lastErrored = evidence == Evidence::Errored;
    rescale();
}

void TrialFit::weigh(const Fits& fits, const Fits* earlier)
{
    for (Phases& phases : m_phases) {
        for (std::size_t index = 0; index < phases.size(); ++index) {
            const double factor = fits.faulty[index] / (earlier ? earlier->faulty[index] : 1);
            phases[index] = {phases[index].on * factor, phases[index].off * factor};
        }
    }
    m_healthy *= fits.healthy / (earlier ? earlier->healthy : 1);
    rescale();
}

void TrialFit::observeTotal(int seconds, std::uint64_t errors, bool besidesDrops)
{
    const TotalFit total(errors);
    const double stray = m_model->healthyErrored(false);
    const double straddling = m_model->healthyErrored(true);
    // A healthy link's two states are whether its last second was errored.
    const Transition healthy = total.over(seconds, [&](double weight) {
        return Transition{{{{straddling * weight, 1 - straddling}, {stray * weight, 1 - stray}}}};
    });
    double scale = healthy.scale;
    std::vector<Transition> faulty;
    faulty.reserve(m_model->behaviours().size());
    const auto& row = healthy.by[m_lastErrored ? 0 : 1];
    for (const Behaviour& behaviour : m_model->behaviours()) {
        if (behaviour.dropRate && (besidesDrops || behaviour.dropRate == 0U)) {
            faulty.push_back({{{{row[0] + row[1], 0}, {0, row[0] + row[1]}}}, healthy.scale});
            continue;
        }
        faulty.push_back(total.over(seconds, [&](double weight) {
            const double on = 1 - behaviour.errored * (1 - weight);
            const double off = 1 - stray * (1 - weight);
            return Transition{{{{on * (1 - behaviour.turnOff), on * behaviour.turnOff},
                                {off * behaviour.turnOn, off * (1 - behaviour.turnOn)}}}};
        }));
        scale = std::max(scale, faulty.back().scale);
    }
    for (Phases& phases : m_phases) {
        for (std::size_t index = 0; index < phases.size(); ++index) {
            const auto [on, off] = phases[index];
            const auto& by = faulty[index].by;
            const double factor = std::exp(faulty[index].scale - scale);
            phases[index] = {factor * (on * by[0][0] + off * by[1][0]),
                             factor * (on * by[0][1] + off * by[1][1])};
        }
    }
    m_healthy =
        std::max(m_healthy * (row[0] + row[1]) * std::exp(healthy.scale - scale), hopeless * hopeless);
    m_lastErrored = seconds == 1 && errors > 0;
    rescale();
}

void TrialFit::rescale()
{
    double largest = m_healthy;
    for (const Phase& phase : m_phases[Fresh])
        largest = std::max(largest, phase.on + phase.off);
    const double scale = 1 / largest;
    m_healthy = std::max(m_healthy * scale, hopeless);
    for (Phases& phases : m_phases)
        for (Phase& phase : phases)
            phase = {std::max(phase.on * scale, hopeless), phase.off * scale};
}

ByBehaviour TrialFit::faulty(Start start) const
{
    ByBehaviour exact;
    exact.reserve(m_phases[start].size());
    for (const Phase& phase : m_phases[start])
        exact.push_back(phase.on + phase.off);
    return m_model->withDrift(exact);
}

std::vector<QuietCurve> TrialFit::quietAhead(Start start) const
{
    const Phases& phases = m_phases[start];
    std::vector<QuietCurve> curves;
    curves.reserve(phases.size());
    for (std::size_t index = 0; index < phases.size(); ++index)
        curves.push_back(m_model->quiet(index, phases[index].on / (phases[index].on + phases[index].off)));

    // As a ratio of drifted likelihoods, so that a forecast agrees with the belief that follows it.
    const ByBehaviour now = faulty(start);
    ByBehaviour later(phases.size());
    for (std::size_t horizon = 0; horizon < horizons.size(); ++horizon) {
        for (std::size_t index = 0; index < phases.size(); ++index)
            later[index] = (phases[index].on + phases[index].off) * curves[index][horizon];
        later = m_model->withDrift(later);
        for (std::size_t index = 0; index < phases.size(); ++index)
            curves[index][horizon] = later[index] / now[index];
    }
    return curves;
}

} // namespace lt
