#include "diagnosis/fault_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lt {
namespace {

struct Weighted {
    double value;
    double weight;
};

constexpr double intermittentShare = 0.4;
constexpr std::array<Weighted, 3> onSeconds{{{6, 0.15}, {25, 0.4}, {100, 0.45}}};
constexpr std::array<Weighted, 3> shareOfLongestQuiet{{{0.125, 0.3}, {0.4, 0.4}, {1, 0.3}}};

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
                       double longestQuietSpellSeconds)
    : m_healthyErrored(std::clamp(-std::expm1(-healthyErrorsPerHour / 3600), 1e-6, 0.2))
{
    for (std::size_t index = 0; index < horizons.size(); ++index)
        m_healthyQuiet[index] = std::pow(1 - m_healthyErrored, horizons[index]);

    // A fault hardly louder than a healthy link couldn't be told from one in any time.
    const auto rates = errorRates(std::clamp(faintestErrorsPerMinute / 60, 4 * m_healthyErrored, 3.0));
    double rateWeights = 0;
    for (const auto& rate : rates)
        rateWeights += rate.weight;

    std::vector<Behaviour> grid;
    for (const Behaviour& rhythm : rhythms(longestQuietSpellSeconds))
        for (const auto& rate : rates)
            grid.push_back({1 - std::exp(-rate.value) * (1 - m_healthyErrored), rhythm.turnOff, rhythm.turnOn,
                            rhythm.prior * rate.weight / rateWeights});

    std::vector<std::size_t> order(grid.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return grid[a].errored * grid[a].shareOn() > grid[b].errored * grid[b].shareOn();
    });
    std::vector<std::size_t> place(grid.size());
    for (std::size_t index = 0; index < order.size(); ++index)
        place[order[index]] = index;

    for (const std::size_t cell : order) {
        const std::size_t rate = cell % rates.size();
        m_behaviours.push_back(grid[cell]);
        m_nextRates.push_back(
            {place[rate > 0 ? cell - 1 : cell], place[rate + 1 < rates.size() ? cell + 1 : cell]});
        m_quietIfOn.push_back(quietFrom(1, grid[cell], m_healthyErrored));
        m_quietIfOff.push_back(grid[cell].turnOff > 0 ? quietFrom(0, grid[cell], m_healthyErrored)
                                                      : m_quietIfOn.back());
    }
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
