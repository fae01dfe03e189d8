#include "support/hidden_fault_link.h"

#include "base/overloaded.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lt::test {

std::span<const std::pair<const char*, double Assumptions::*>> everyAssumption()
{
    using A = Assumptions;
    static constexpr auto all = std::to_array<std::pair<const char*, double A::*>>({
        {"healthy links", &A::healthyShare},
        {"two faults", &A::twoFaultsShare},
        {"bad spares", &A::badSpareShare},
        {"a spare adapter", &A::spareAdapterShare},
        {"contacts that outlast a reseat", &A::contactOutlastsReseat},
        {"far end unread", &A::farEndUnreadShare},
        {"hours of history", &A::historyHours},
        {"fewest drops", &A::fewestDropsPerHour},
        {"most drops", &A::mostDropsPerHour},
        {"variance from day to day", &A::dayToDayVariance},
        {"drops of a healthy link", &A::healthyDropsPerHour},
        {"histories with another cause", &A::otherCauseShare},
        {"faults that show nothing", &A::unseenShare},
        {"faults only in the tail", &A::tailOnlyShare},
        {"lowest faulty rate", &A::lowestFaultyRate},
        {"highest faulty rate", &A::highestFaultyRate},
        {"fewest faulty bursts", &A::fewestFaultyBurstsPerSecond},
        {"most faulty bursts", &A::mostFaultyBurstsPerSecond},
        {"highest healthy rate", &A::highestHealthyRate},
        {"variance by good parts", &A::partVariance},
        {"variance by link-up", &A::linkUpVariance},
        {"100-fold jumps", &A::jumpShare},
        {"healthy bursts", &A::healthyBurstShare},
    });
    return all;
}

HiddenFaultLink::HiddenFaultLink(const Assumptions& assumed, std::uint64_t seed)
    : m_assumed(assumed), m_random(seed)
{
    m_kit.spares = {{2, 2, uniform() < assumed.spareAdapterShare ? 1 : 0}};
    m_gigabits = 200 << (m_random() % 3);
    m_farEndIsRead = uniform() >= assumed.farEndUnreadShare;
    const double linkRate = logUniform(assumed.highestHealthyRate * 1e-5, assumed.highestHealthyRate);
    for (const End end : valuesOf<End>()) {
        m_ownRate[end] = linkRate * decades(0.25);
        for (auto& units : m_partFactors[end])
            std::ranges::generate(units, [&] { return decades(assumed.partVariance); });
    }
    m_burstShare = assumed.healthyBurstShare * logUniform(0.1, 10);
    m_burstGoesOn = 0.1 + 0.3 * uniform();

    const std::array<std::optional<Unit>, 4> kinds{Unit{Part::Cable}, std::nullopt, Unit{Part::SwitchPort},
                                                   Unit{Part::Nic}};
    std::array weights{35.0, 25.0, 12.5, 12.5};
    const double draw = uniform();
    for (int left = draw < assumed.healthyShare         ? 0
                    : draw < 1 - assumed.twoFaultsShare ? 1
                                                        : 2;
         left > 0; --left) {
        const auto kind = std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(m_random);
        weights.at(kind) = 0;
        addFlaw(kinds.at(kind));
    }
    m_score.wasFaulty = isFaulty();
    for (const Part part : valuesOf<Part>())
        for (int number = 1; number <= m_kit.spares[part]; ++number)
            if (uniform() < assumed.badSpareShare)
                addFlaw(Unit{part, number});

    m_history = {assumed.historyHours, dropsIn(assumed.historyHours)};
    if (!m_score.wasFaulty && uniform() < assumed.otherCauseShare)
        m_history.drops += 1 + m_random() % 6;
    train();
}

double HiddenFaultLink::uniform()
{
    return std::uniform_real_distribution<>()(m_random);
}

double HiddenFaultLink::logUniform(double low, double high)
{
    return low * std::pow(high / low, uniform());
}

double HiddenFaultLink::decades(double variance)
{
    return std::pow(10, std::normal_distribution<>(0, std::sqrt(variance))(m_random));
}

double HiddenFaultLink::count(double mean)
{
    if (mean > 1000)
        return std::round(std::normal_distribution<>(mean, std::sqrt(mean))(m_random));
    return mean < 1e-12 ? 0 : std::poisson_distribution<>(mean)(m_random);
}

void HiddenFaultLink::addFlaw(std::optional<Unit> unit)
{
    Flaw flaw{.unit = unit,
              .dropsPerHour = logUniform(m_assumed.fewestDropsPerHour, m_assumed.mostDropsPerHour),
              .burstGoesOn = 0.55 + 0.25 * uniform()};
    const bool shows = uniform() >= m_assumed.unseenShare;
    const bool onlyInTail = uniform() * 0.75 < m_assumed.tailOnlyShare;
    const double level =
        onlyInTail ? logUniform(m_assumed.fewestFaultyBurstsPerSecond, m_assumed.mostFaultyBurstsPerSecond)
                   : logUniform(m_assumed.lowestFaultyRate, m_assumed.highestFaultyRate);
    const double side = uniform();
    for (const End end : valuesOf<End>())
        if (shows && (end == End::Near ? side < 0.6 : side > 0.4))
            (onlyInTail ? flaw.burstsPerSecond : flaw.rawRate)[end] = level;
    m_flaws.push_back(flaw);
}

bool HiddenFaultLink::isPresent(const Flaw& flaw) const
{
    return flaw.unit ? m_fitted[flaw.unit->part] == flaw.unit->number : !flaw.cured;
}

double HiddenFaultLink::faultyDropsPerHour() const
{
    double rate = 0;
    for (const Flaw& flaw : m_flaws)
        rate += isPresent(flaw) ? flaw.dropsPerHour : 0;
    return rate;
}

bool HiddenFaultLink::isFaulty() const
{
    return faultyDropsPerHour() > 0;
}

std::uint64_t HiddenFaultLink::dropsIn(double hours)
{
    const double variance = m_assumed.dayToDayVariance;
    double mean = m_assumed.healthyDropsPerHour * hours;
    for (int day = 0; day * 24 < hours; ++day)
        mean += faultyDropsPerHour() * std::min(24.0, hours - day * 24) *
                std::lognormal_distribution<>(-variance / 2, std::sqrt(variance))(m_random);
    return static_cast<std::uint64_t>(count(mean));
}

void HiddenFaultLink::train()
{
    for (const End end : valuesOf<End>()) {
        double rate = m_ownRate[end];
        for (std::size_t part = 0; part < 3; ++part)
            rate *= m_partFactors[end].at(part).at(m_fitted.values.at(part));
        m_healthyRate[end] = std::min(rate, m_assumed.highestHealthyRate) *
                             decades(m_assumed.linkUpVariance) * (uniform() < m_assumed.jumpShare ? 100 : 1);
        m_faultFactor[end] = decades(m_assumed.linkUpVariance);
    }
}

FecCounts HiddenFaultLink::corrections(End end, double seconds)
{
    constexpr double codewordBits = 5440;
    FecCounts counts{.bits = m_gigabits * 1.0625e9 * seconds};
    const double codewords = counts.bits / codewordBits;
    decltype(counts.histogram) means{};
    const auto addBursts = [&](double bursts, double goesOn) {
        for (std::size_t symbols = 2; symbols < means.size(); ++symbols)
            means.at(symbols) += bursts * (1 - goesOn) * std::pow(goesOn, symbols - 2);
    };
    double rate = m_healthyRate[end];
    for (const Flaw& flaw : m_flaws) {
        const double factor = isPresent(flaw) ? m_faultFactor[end] : 0;
        rate += flaw.rawRate[end] * factor;
        addBursts(flaw.burstsPerSecond[end] * factor * seconds, flaw.burstGoesOn);
    }
    // Beyond this the link would be a loud one.
    const double symbols = std::min(rate, 3e-4) * codewordBits;
    addBursts(codewords * symbols * m_burstShare, m_burstGoesOn);
    double share = std::exp(-symbols);
    for (std::size_t bin = 1; bin < means.size(); ++bin) {
        share *= symbols / static_cast<double>(bin);
        counts.histogram.at(bin) = count(means.at(bin) + codewords * share);
        counts.correctedBits += static_cast<double>(bin) * counts.histogram.at(bin);
    }
    counts.histogram[0] = std::round(codewords) - counts.correctedCodewords();
    return counts;
}

void HiddenFaultLink::attend(double seconds)
{
    m_score.returnVisits += std::exchange(m_left, false) ? 1 : 0;
    m_score.minutesAtRack += seconds / 60;
}

HiddenFaultLink::Seen HiddenFaultLink::observe(int seconds)
{
    attend(seconds);
    Seen seen;
    for (int second = 0; second < seconds; ++second)
        seen.errors.push_back(uniform() * 3600 < 0.5 + faultyDropsPerHour() ? 1 : 0);
    seen.margin[End::Near] = corrections(End::Near, seconds);
    if (m_farEndIsRead)
        seen.margin[End::Far] = corrections(End::Far, seconds);
    return seen;
}

void HiddenFaultLink::perform(const Action& action)
{
    const Premises premises{m_kit};
    attend(premises.secondsFor(action));
    m_fitted = premises.setupAfter(action, m_fitted);
    const bool bothEnds = !action.fit || action.fit->part == Part::Cable;
    for (Flaw& flaw : m_flaws)
        flaw.cured = flaw.cured || uniform() < (1 - m_assumed.contactOutlastsReseat) * (bothEnds ? 1 : 0.5);
    train();
}

std::uint64_t HiddenFaultLink::leave(double hours)
{
    if (m_score.watches++ == 0)
        m_score.curedAtFirstVisit = !isFaulty();
    m_left = true;
    m_score.daysOnWatch += hours / 24;
    const std::uint64_t drops = dropsIn(hours);
    if (drops > 0)
        train();
    return drops;
}

HiddenFaultLink::Score HiddenFaultLink::score(const Conclusion& conclusion) const
{
    std::vector<Part> bad;
    for (const Part part : valuesOf<Part>())
        if (std::ranges::count(m_flaws, Unit{part}, &Flaw::unit) > 0)
            bad.push_back(part);
    const bool contactLeft =
        std::ranges::any_of(m_flaws, [](const Flaw& flaw) { return !flaw.unit && !flaw.cured; });
    Score score = m_score;
    score.inconclusive = conclusion.kind == VerdictKind::Inconclusive;
    score.right = !score.inconclusive && conclusion.parts == bad && !contactLeft;
    score.goodPartReturned = !std::ranges::includes(bad, conclusion.parts);
    score.badLinkCalledWell = conclusion.callsLinkWell() && (!bad.empty() || contactLeft);
    score.curedAtFirstVisit = score.wasFaulty && (score.watches > 0 ? score.curedAtFirstVisit : !isFaulty());
    return score;
}

std::string HiddenFaultLink::kind() const
{
    if (!m_score.wasFaulty)
        return "healthy";
    const auto isRead = [this](const PerEnd<double>& level) {
        return level[End::Near] > 0 || (m_farEndIsRead && level[End::Far] > 0);
    };
    return isRead(m_flaws[0].rawRate) ? "raw rate" : isRead(m_flaws[0].burstsPerSecond) ? "tail" : "nothing";
}

Premises premisesOf(const HiddenFaultLink& link)
{
    return {.kit = link.kit(), .history = link.history(), .canLeave = true};
}

Conclusion investigate(HiddenFaultLink& link, const Premises& premises)
{
    Investigation investigation(premises);
    const auto soak = [&](Soak asked) {
        const auto seen = link.observe(asked.seconds);
        for (const auto errors : seen.errors)
            investigation.observe(errors > 0 ? Evidence::Errored : Evidence::Quiet);
        for (const End end : valuesOf<End>())
            investigation.observeMargin(end, seen.margin[end].value_or(FecCounts()));
    };
    for (std::optional<Conclusion> conclusion;;) {
        std::visit(Overloaded{soak,
                              [&](const Action& action) {
                                  link.perform(action);
                                  investigation.handled(action, Basis::Stated);
                              },
                              [&](Leave leave) {
                                  investigation.observeWatch({1.0 * leave.hours, link.leave(leave.hours)});
                              },
                              [&](const Conclusion& reached) { conclusion = reached; }},
                   investigation.advise());
        if (conclusion)
            return *conclusion;
    }
}

} // namespace lt::test
