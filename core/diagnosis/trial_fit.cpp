#include "diagnosis/trial_fit.h"

#include <algorithm>
#include <cmath>

namespace lt {
namespace {

// Keeps hopeless likelihoods clear of denormal numbers, which are slow.
constexpr double hopeless = 1e-100;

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

void TrialFit::advance(Phases& phases, Signal signal) const
{
    const auto chance = [signal](double errored) {
        return signal == Signal::Unknown ? 1 : signal == Signal::Errored ? errored : 1 - errored;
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

void TrialFit::observe(Signal signal)
{
    for (Phases& phases : m_phases)
        advance(phases, signal);
    const double errored = m_model->healthyErrored(m_lastErrored);
    if (signal != Signal::Unknown)
        m_healthy *= signal == Signal::Errored ? errored : 1 - errored;
    m_lastErrored = signal == Signal::Errored;
    rescale();
}

void TrialFit::observeSomeErrors(int seconds)
{
    for (Phases& phases : m_phases) {
        Phases allQuiet = phases;
        for (int second = 0; second < seconds; ++second) {
            advance(phases, Signal::Unknown);
            advance(allQuiet, Signal::Quiet);
        }
        for (std::size_t index = 0; index < phases.size(); ++index)
            phases[index] = {phases[index].on - allQuiet[index].on,
                             std::max(0.0, phases[index].off - allQuiet[index].off)};
    }
    m_healthy *= 1 - (1 - m_model->healthyErrored(m_lastErrored)) *
                         std::pow(1 - m_model->healthyErrored(false), seconds - 1);
    m_lastErrored = seconds == 1;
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
