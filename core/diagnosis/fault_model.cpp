#include "diagnosis/fault_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace lt {
namespace {

struct Weighted {
    double value;
    double weight;
};

constexpr double intermittentShare = 0.4;
constexpr std::array<Weighted, 3> onSeconds{{{6, 0.15}, {25, 0.4}, {100, 0.45}}};
constexpr std::array<Weighted, 3> shareOfLongestQuiet{{{0.125, 0.3}, {0.4, 0.4}, {1, 0.3}}};

/// Of the faults on a link that drops.
constexpr double hiddenShare = 0.65;
constexpr double loudFaultDrops = 0.3;
constexpr double secondsDown = 10;
/// The chance that a healthy link was dropped by something that nobody knows of.
constexpr double otherCauseInHistory = 0.03;
constexpr double otherCauseOnWatch = 0.005;
constexpr double burstOnWatch = 0.15;

/// Errors a second, doubling from just below the faintest to one that marks every second.
std::vector<Weighted> errorRates(double faintest)
{
    constexpr double constant = 6;
    constexpr double constantWeight = 3; // stands for all the louder ones too
    std::vector<Weighted> rates{{faintest * 0.55, 0.15}};
    while (rates.back().value * 3 < constant)
        rates.push_back({rates.back().value * 2.1, 1});
    rates.push_back({constant, constantWeight});
    return rates;
}

std::vector<Behaviour> rhythms(double longestQuietSeconds)
{
    if (longestQuietSeconds <= 0)
        return {{.prior = 1}};
    std::vector<Behaviour> all{{.prior = 1 - intermittentShare}};
    for (const auto& on : onSeconds)
        for (const auto& quiet : shareOfLongestQuiet)
            all.push_back({.turnOff = 1 / on.value,
                           .turnOn = 1 / std::max(2.0, quiet.value * longestQuietSeconds),
                           .prior = intermittentShare * on.weight * quiet.weight});
    return all;
}

QuietCurve quietFrom(double on, const Behaviour& behaviour, double healthyErrored)
{
    QuietCurve curve{};
    double off = 1 - on;
    int second = 0;
    for (std::size_t index = 0; index < horizons.size(); ++index) {
        for (; second < horizons[index] && on + off > 1e-30; ++second) {
            on *= 1 - behaviour.errored;
            off *= 1 - healthyErrored;
            const double turned = off * behaviour.turnOn - on * behaviour.turnOff;
            on += turned;
            off -= turned;
        }
        curve[index] = on + off;
    }
    return curve;
}

} // namespace

double Behaviour::onAfter(double on, double seconds) const
{
    return shareOn() + (on - shareOn()) * std::pow(1 - turnOn - turnOff, seconds);
}

FaultModel::FaultModel(double healthyErrorsPerHour, double faintestErrorsPerMinute,
                       double longestQuietSpellSeconds, const std::optional<DropCount>& history)
    : m_healthyErrored(std::clamp(-std::expm1(-healthyErrorsPerHour / 3600), 1e-6, 0.2))
{
    for (std::size_t index = 0; index < horizons.size(); ++index)
        m_healthyQuiet[index] = std::pow(1 - m_healthyErrored, horizons[index]);

    // A fault hardly louder than a healthy link couldn't be told from one in any time.
    const auto rates = errorRates(std::clamp(faintestErrorsPerMinute / 60, 4 * m_healthyErrored, 3.0));
    double rateWeights = 0;
    for (const auto& rate : rates)
        rateWeights += rate.weight;

    const ByDropRate historyFit = history ? fitOf(*history, otherCauseInHistory) : ByDropRate{1};
    const double dropping = weighted(historyFit, dropRateShares());
    // A history without drops also speaks against a hidden second fault, which no trial could.
    const double support = dropping < 1e-3 * historyFit[0] ? 0 : std::min(1.0, dropping / historyFit[0]);
    const double loudFit = historyFit[0] + dropping * loudFaultDrops / (1 - loudFaultDrops);
    for (std::size_t rate = 0; rate < dropRates.size(); ++rate)
        m_loudDropRates[rate] =
            historyFit[rate] / loudFit *
            (rate == 0 ? 1 : dropRateShares()[rate] * loudFaultDrops / (1 - loudFaultDrops));

    std::vector<Behaviour> grid;
    std::vector<std::array<std::size_t, 2>> neighbours;
    const auto add = [&](const Behaviour& behaviour, bool isFaintest, bool isLoudest) {
        neighbours.push_back({grid.size() - (isFaintest ? 0 : 1), grid.size() + (isLoudest ? 0 : 1)});
        grid.push_back(behaviour);
    };
    for (const Behaviour& rhythm : rhythms(longestQuietSpellSeconds))
        for (const auto& rate : rates)
            add({1 - std::exp(-rate.value) * (1 - m_healthyErrored), rhythm.turnOff, rhythm.turnOn,
                 (1 - hiddenShare * support) * rhythm.prior * rate.weight / rateWeights},
                &rate == &rates.front(), &rate == &rates.back());
    for (std::size_t rate = 1; support > 0 && rate < dropRates.size(); ++rate)
        add({0.995, 1 / secondsDown, dropRates[rate] / 3600, hiddenShare * support * dropRateShares()[rate],
             rate},
            rate == 1, rate + 1 == dropRates.size());
    add({m_healthyErrored, 1, 0, 0, 0}, true, true);

    std::vector<std::size_t> order(grid.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return grid[a].errored * grid[a].shareOn() > grid[b].errored * grid[b].shareOn();
    });
    std::vector<std::size_t> place(grid.size());
    for (std::size_t index = 0; index < order.size(); ++index)
        place[order[index]] = index;

    m_history.healthy = historyFit[0] / loudFit;
    for (const std::size_t cell : order) {
        const Behaviour& behaviour = m_behaviours.emplace_back(grid[cell]);
        m_nextRates.push_back({place[neighbours[cell][0]], place[neighbours[cell][1]]});
        m_quietIfOn.push_back(quietFrom(1, behaviour, m_healthyErrored));
        m_quietIfOff.push_back(behaviour.turnOff > 0 ? quietFrom(0, behaviour, m_healthyErrored)
                                                     : m_quietIfOn.back());
        // The support is in the prior already.
        const auto rate = behaviour.dropRate;
        m_history.faulty.push_back(rate ? historyFit[*rate] / loudFit / (*rate > 0 ? support : 1) : 1);
    }
}

Fits FaultModel::ofWatch(const DropCount& count) const
{
    ByDropRate fit = fitOf(count, otherCauseOnWatch);
    // Any fault can drop a link several times in a row, however rarely it usually does.
    if (count.drops >= 2)
        for (const double any = weighted(fit, dropRateShares()); double& each : std::span(fit).subspan(1))
            each += burstOnWatch * any;
    const double loud = weighted(fit, m_loudDropRates);
    Fits fits{fit[0]};
    for (const Behaviour& behaviour : m_behaviours)
        fits.faulty.push_back(behaviour.dropRate ? fit[*behaviour.dropRate] : loud);
    return fits;
}

ByDropRate FaultModel::dropRatesOf(const ByBehaviour& weights, double total) const
{
    ByDropRate chances{};
    double loud = 0;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        const auto rate = m_behaviours[index].dropRate;
        (rate ? chances[*rate] : loud) += weights[index] / total;
    }
    for (std::size_t rate = 0; rate < chances.size(); ++rate)
        chances[rate] += loud * m_loudDropRates[rate];
    return chances;
}

double FaultModel::healthyErrored(bool afterErroredSecond) const
{
    // A stray burst can straddle two seconds.
    return afterErroredSecond ? std::max(m_healthyErrored, 0.1) : m_healthyErrored;
}

QuietCurve FaultModel::quiet(std::size_t behaviour, double on) const
{
    QuietCurve curve{};
    for (std::size_t index = 0; index < curve.size(); ++index)
        curve[index] = on * m_quietIfOn[behaviour][index] + (1 - on) * m_quietIfOff[behaviour][index];
    return curve;
}

ByBehaviour FaultModel::withDrift(const ByBehaviour& exact) const
{
    constexpr double toNextRate = 0.05;
    constexpr double toAnything = 0.004;
    double average = 0;
    for (std::size_t index = 0; index < exact.size(); ++index)
        average += m_behaviours[index].prior * exact[index];

    ByBehaviour drifted(exact.size());
    for (std::size_t index = 0; index < exact.size(); ++index) {
        const auto [fainter, louder] = m_nextRates[index];
        drifted[index] = (1 - 2 * toNextRate - toAnything) * exact[index] +
                         toNextRate * (exact[fainter] + exact[louder]) + toAnything * average;
    }
    return drifted;
}

} // namespace lt
