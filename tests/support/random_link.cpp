#include "support/random_link.h"

#include <algorithm>

namespace lt::test {

RandomLink::RandomLink(Population population, std::uint64_t seed, double slips)
    : m_population(population), m_slips(slips), m_random(seed)
{
    m_kit.spares = {{2, 2, uniform(0, 1) < 0.5 ? 1 : 0}};
    const std::array<std::optional<Unit>, 4> kinds{Unit{Part::Cable}, std::nullopt, Unit{Part::SwitchPort},
                                                   Unit{Part::Nic}};
    const double draw = uniform(0, 1);
    m_originalFaults = draw < 0.1 ? 0 : draw < 0.95 ? 1 : 2;
    std::array weights{35.0, 25.0, 12.5, 12.5};
    for (int fault = 0; fault < m_originalFaults; ++fault) {
        const auto kind = std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(m_random);
        weights.at(kind) = 0;
        addSource(kinds.at(kind));
    }
    for (const Part part : valuesOf<Part>())
        for (int number = 1; number <= m_kit.spares[part]; ++number)
            if (uniform(0, 1) < 0.03)
                addSource(Unit{part, number});
}

double RandomLink::uniform(double low, double high)
{
    return std::uniform_real_distribution<>(low, high)(m_random);
}

double RandomLink::logUniform(double low, double high)
{
    return std::exp(uniform(std::log(low), std::log(high)));
}

double RandomLink::spell(double mean)
{
    if (m_population == Population::Regular)
        return mean * uniform(0.8, 1.2);
    constexpr double sigma = 0.7;
    return mean * std::lognormal_distribution<>(-sigma * sigma / 2, sigma)(m_random);
}

void RandomLink::addSource(std::optional<Unit> unit)
{
    Source source{.unit = unit, .usualRate = logUniform(1.0 / 60, 20)};
    source.rate = source.usualRate;
    source.curability = m_population == Population::Regular ? 0.8 : uniform(0.5, 1);
    if (uniform(0, 1) < 0.4) {
        source.meanOn = uniform(10, 120);
        source.meanOff = m_population == Population::Harsh ? uniform(60, 360) : logUniform(20, 300);
        source.on = uniform(0, source.meanOn + source.meanOff) < source.meanOn;
        source.spellLeft = spell(source.on ? source.meanOn : source.meanOff) * uniform(0, 1);
    }
    m_sources.push_back(source);
}

void RandomLink::passSecond()
{
    ++m_secondsSpent;
    for (Source& source : m_sources) {
        if (source.meanOn > 0 && --source.spellLeft <= 0) {
            source.on = !source.on;
            source.spellLeft = spell(source.on ? source.meanOn : source.meanOff);
        }
    }
}

std::uint64_t RandomLink::second()
{
    passSecond();
    ++m_secondsSoaked;
    std::uint64_t errors = uniform(0, 3600) < 0.5 ? 1 : 0;
    for (Source& source : m_sources) {
        const bool present = source.unit ? m_fitted[source.unit->part] == source.unit->number : !source.cured;
        const bool spillsOver = source.bursting && m_population != Population::Regular && uniform(0, 1) < 0.2;
        auto bursts = present && source.on
                          ? std::poisson_distribution<>(source.rate)(m_random) + (spillsOver ? 1 : 0)
                          : 0;
        source.bursting = bursts > 0;
        for (; bursts > 0; --bursts)
            errors += 1 + std::geometric_distribution<std::uint64_t>(0.3)(m_random);
    }
    return errors;
}

void RandomLink::perform(const Action& action)
{
    const Premises premises{m_kit};
    if (m_slips == 0 || !action.fit || action.fit->part != Part::Cable || uniform(0, 1) >= m_slips)
        m_fitted = premises.setupAfter(action, m_fitted);
    const bool bothEnds = !action.fit || action.fit->part == Part::Cable;
    for (Source& source : m_sources) {
        source.cured = source.cured || uniform(0, 1) < source.curability * (bothEnds ? 1 : 0.5);
        if (m_population == Population::Harsh && uniform(0, 1) < 0.3)
            source.rate = std::max(1.0 / 60, source.usualRate * logUniform(0.2, 5));
    }
    for (auto seconds = static_cast<int>(premises.secondsFor(action)); seconds > 0; --seconds)
        passSecond();
}

bool RandomLink::isBad(Part part) const
{
    return std::ranges::any_of(m_sources, [part](const Source& source) { return source.unit == Unit{part}; });
}

bool RandomLink::isExplainedBy(const Conclusion& conclusion) const
{
    std::vector<Part> badParts;
    for (const Part part : valuesOf<Part>())
        if (isBad(part))
            badParts.push_back(part);
    return conclusion.kind != VerdictKind::Inconclusive && conclusion.parts == badParts &&
           std::ranges::all_of(m_sources, [](const Source& source) { return source.unit || source.cured; });
}

int RandomLink::goodPartsIn(const Conclusion& conclusion) const
{
    return static_cast<int>(
        std::ranges::count_if(conclusion.parts, [this](Part part) { return !isBad(part); }));
}

bool RandomLink::hasOneLoudSteadyFault() const
{
    return m_originalFaults == 1 && m_sources.size() == 1 && m_sources[0].meanOn == 0 &&
           m_sources[0].usualRate >= 1;
}

std::string RandomLink::kind() const
{
    if (m_originalFaults != 1)
        return m_originalFaults == 0 ? "healthy" : "two faults";
    return m_sources[0].unit ? std::string(nameOf(m_sources[0].unit->part)) : "contact";
}

Conclusion investigate(RandomLink& link, const std::function<Advice(const Investigation&)>& advise,
                       Basis swaps)
{
    Investigation investigation({link.kit()});
    for (;;) {
        const Advice advice = advise(investigation);
        if (const auto* conclusion = std::get_if<Conclusion>(&advice))
            return *conclusion;
        if (const auto* action = std::get_if<Action>(&advice)) {
            link.perform(*action);
            investigation.handled(*action, swaps);
            continue;
        }
        for (int left = std::get<Soak>(advice).seconds; left > 0; --left)
            investigation.observe(link.second() > 0 ? Evidence::Errored : Evidence::Quiet);
    }
}

} // namespace lt::test
