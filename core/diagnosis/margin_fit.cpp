#include "diagnosis/margin_fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lt {
namespace {

using ByLevel = MarginSign::ByLevel;
using Kind = MarginSign::Kind;
constexpr int levels = std::tuple_size_v<ByLevel>;

/// The chance of going from each level to each.
using Moves = std::array<ByLevel, levels>;

struct Bell {
    double share;
    double middle; ///< In decades.
    double width;
};

/// What a link-up does to a level: mostly little, but the receiver can adapt badly.
constexpr std::array<Bell, 3> byLinkUp{{{0.72, 0, 0.5}, {0.2, 1.6, 0.7}, {0.08, -0.5, 1.3}}};
/// What other good parts do to it.
constexpr std::array<Bell, 2> byOtherParts{{{0.6, 0, 0.35}, {0.4, 0, 1.5}}};

/// Where a fault shows, of those that show at all.
constexpr std::array<std::pair<PerEnd<bool>, double>, 3> endShares{
    {{{{true, false}}, 0.35}, {{{false, true}}, 0.35}, {{{true, true}}, 0.3}}};
struct KindShare {
    bool rawRate;
    bool tail;
    double share;
};
constexpr std::array<KindShare, 3> kindShares{{{true, false, 0.4}, {true, true, 0.25}, {false, true, 0.35}}};

/// The raw rate's levels start at 1e-13, and move with its limit. A healthy tail's start at 1e-11 of the
/// corrected codewords, and a fault's at one codeword in 4e15 bits, which is three hours at 400 Gb/s.
constexpr double lowestRawRate = 1e-13;
constexpr double lowestTailShare = 1e-11;
constexpr double lowestTailPerBit = 2.5e-16;

// clang-format off
//                                  1e-13      1e-12     1e-11     1e-10     1e-9      1e-8      1e-7      1e-6       1e-5       1e-4        1e-3
constexpr ByLevel healthyRawRates  {1,   .6,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   .8,  .5,  .15,  .02, 1e-3, 1e-4, 0,    0};
constexpr ByLevel faultyRawRates   {0,   0,    0,   0,   0,   0,   0,   0,   .01, .02, .05, .1,  .2,  .5,  .9,  1,    1,   1,    1,    .4,   .1};
//                                  1e-11      1e-10     1e-9      1e-8      1e-7      1e-6      1e-5      1e-4       1e-3       1e-2        1e-1
constexpr ByLevel healthyTails     {2,   .6,   .7,  .8,  1,   1,   1,   1,   1,   1,   1,   .8,  .5,  .3,  .12, .04,  .01, 3e-3, 1e-3, 1e-4, 1e-5};
//                 a second at 400G 1e-4       1e-3      1e-2      0.1       1         10        100       1e3        1e4        1e5         1e6
constexpr ByLevel faultyTails      {0,   0,    .05, .2,  .6,  .9,  1,   1,   1,   1,   1,   .8,  .7,  .5,  .4,  .25,  .15, .1,   .05,  .02,  .01};
// clang-format on

/// Above this raw rate, errors that merely fall together make a tail of their own.
constexpr double highestRateForTail = 2e-5;
/// A sign is worth looking at again from this fit.
constexpr double tellingFit = 2;
/// By this factor below the worst stretch, a sign is gone.
constexpr double farBetter = 15;

double sumOf(const ByLevel& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0);
}

double dot(const ByLevel& one, const ByLevel& other)
{
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

ByLevel normalised(ByLevel values)
{
    const double total = sumOf(values);
    for (double& value : values)
        value /= total;
    return values;
}

Moves movesBy(std::span<const Bell> bells, const ByLevel* weights)
{
    Moves moves{};
    for (int from = 0; from < levels; ++from) {
        for (int step = -12; step <= 12; ++step) {
            const int to = std::clamp(from + step, 0, levels - 1);
            for (const Bell& bell : bells)
                moves[from][to] += (weights ? (*weights)[to] + 1e-9 : 1) * bell.share / bell.width *
                                   std::exp(-0.5 * std::pow((step / 2.0 - bell.middle) / bell.width, 2));
        }
        moves[from] = normalised(moves[from]);
    }
    return moves;
}

ByLevel after(const Moves& moves, const ByLevel& fit)
{
    ByLevel before{};
    std::ranges::transform(moves, before.begin(), [&](const ByLevel& row) { return dot(row, fit); });
    return before;
}

struct LevelModel {
    ByLevel healthy;
    ByLevel faulty;
    Moves otherParts;

    LevelModel(const ByLevel& ofHealthy, const ByLevel& ofFaulty)
        : healthy(normalised(ofHealthy)), faulty(normalised(ofFaulty)),
          otherParts(movesBy(byOtherParts, &ofHealthy))
    {
    }
};

const LevelModel& modelOf(Kind kind)
{
    static const LevelModel rawRate(healthyRawRates, faultyRawRates);
    static const LevelModel tail(healthyTails, faultyTails);
    return kind == Kind::RawRate ? rawRate : tail;
}

ByLevel forEachMean(double lowest, const auto& chance)
{
    ByLevel chances{};
    for (double& each : chances) {
        each = chance(std::max(lowest, 1e-12));
        lowest *= std::sqrt(10.0);
    }
    return chances;
}

/// Up to a factor that depends on the count alone. Errors come in bursts, so it is wider than Poisson.
ByLevel chancesOfCount(double count, double lowestMean)
{
    constexpr double shape = 3;
    const auto logChance = [count](double mean) {
        return -shape * std::log1p(mean / shape) - count * std::log1p(shape / mean);
    };
    const double best = count > 0 ? logChance(count) : 0;
    return forEachMean(lowestMean,
                       [&](double mean) { return std::max(std::exp(logChance(mean) - best), 1e-9); });
}

ByLevel chancesOfAtMost(double count, double lowestMean)
{
    return forEachMean(lowestMean,
                       [count](double mean) { return 1 / (1 + std::pow(mean / (count + 0.7), 2.5)); });
}

} // namespace

MarginSign::MarginSign(End end, Kind kind, const Premises& premises, const TrialLog& log)
    // A fault whose errors come and go may take its poor margin with it.
    : m_end(end), m_kind(kind), m_lapse(log.stretches.front().erroredSeconds >= 5 ? 0.3 : 0.02)
{
    for (std::size_t index = 0; index < log.stretches.size(); ++index) {
        const Stretch& stretch = log.stretches[index];
        const FecCounts& counts = stretch.margin[end];
        if (counts.bits == 0 ||
            (kind == Kind::Tail && (!counts.hasHistogram() || counts.rawRate() > highestRateForTail)))
            continue;
        const double unit =
            lowestRawRate * premises.marginLimit.rawRate / MarginLimit().rawRate * counts.bits;
        Count count{counts.correctedBits, unit, unit, std::max(1.0, static_cast<double>(stretch.seconds))};
        if (kind == Kind::Tail) {
            // A shorter code's tail starts sooner, so more of a healthy link's bursts reach it.
            const int repairable = premises.marginLimit.repairable;
            count.seen = counts.tail(repairable);
            count.healthyUnit =
                lowestTailShare * (repairable > 7 ? 1 : 100) * (counts.correctedCodewords() + 1);
            count.faultyUnit = lowestTailPerBit * counts.bits;
        }
        if (m_looks.empty() || count.seen * m_worst.faultyUnit > m_worst.seen * count.faultyUnit)
            m_worst = count;
        addLook(index, stretch.setup, count, false);
    }
    if (wasRead())
        m_ofNoFault = likelihood(0);
}

void MarginSign::addLook(std::size_t stretch, const Setup& setup, const Count& count, bool atMost)
{
    const LevelModel& model = modelOf(m_kind);
    static const Moves linkUp = movesBy(byLinkUp, nullptr);
    const auto chances = atMost ? chancesOfAtMost : chancesOfCount;
    Look look{stretch,
              setup,
              count.seen / count.faultyUnit,
              after(linkUp, chances(count.seen, count.healthyUnit)),
              after(linkUp, chancesOfAtMost(atMost ? count.seen : 3 * count.seen, count.healthyUnit)),
              after(linkUp, chances(count.seen, count.faultyUnit))};
    const double onAnyLink = atMost ? 1 : dot(model.healthy, look.healthy);
    for (double& chance : look.faulty)
        chance += m_lapse * (onAnyLink - chance);
    // Those of one setup stand together.
    m_looks.insert(std::ranges::find(m_looks, setup, &Look::setup), look);
    m_read |= StretchSet{1} << stretch;
}

double MarginSign::likelihood(StretchSet showing) const
{
    const LevelModel& model = modelOf(m_kind);
    const auto scale = [](ByLevel& product, const ByLevel& factor) {
        std::ranges::transform(product, factor, product.begin(), std::multiplies<>());
    };
    ByLevel link = model.healthy;
    ByLevel fault = model.faulty;
    ByLevel setup{};
    setup.fill(1);
    for (auto look = m_looks.begin(); look != m_looks.end(); ++look) {
        const bool shows = holds(showing, look->stretch);
        scale(setup, shows ? look->hiddenByFault : look->healthy);
        if (shows)
            scale(fault, look->faulty);
        if (look + 1 == m_looks.end() || look[1].setup != look->setup) {
            scale(link, after(model.otherParts, setup));
            setup.fill(1);
        }
    }
    return std::max(sumOf(link) * sumOf(fault), 1e-250);
}

double MarginSign::fit(StretchSet showing) const
{
    const auto [entry, isNew] = m_fits.try_emplace(showing & m_read);
    if (isNew)
        entry->second = std::min(likelihood(entry->first) / m_ofNoFault, 1e40);
    return entry->second;
}

double MarginSign::strength() const
{
    double best = 0;
    for (const Look& least : m_looks) {
        StretchSet asBad = 0;
        for (const Look& look : m_looks)
            asBad |= look.level >= least.level ? StretchSet{1} << look.stretch : 0;
        best = std::max(best, fit(asBad));
    }
    return best;
}

int MarginSign::secondsToShow() const
{
    constexpr double enoughToShow = 8;
    return static_cast<int>(std::clamp(enoughToShow * m_worst.seconds / (m_worst.seen + 0.1), 1.0, 300.0));
}

bool MarginSign::showsIn(std::size_t stretch) const
{
    const auto look = std::ranges::find(m_looks, stretch, &Look::stretch);
    return look != m_looks.end() && look->level * farBetter * farBetter > m_worst.seen / m_worst.faultyUnit;
}

MarginSign MarginSign::withGoodStretch(std::size_t stretch, const Setup& setup) const
{
    const double length = std::max(6, secondsToShow()) / m_worst.seconds;
    MarginSign later = *this;
    later.m_fits.clear();
    later.addLook(
        stretch, setup,
        {m_worst.seen * length / farBetter, m_worst.healthyUnit * length, m_worst.faultyUnit * length}, true);
    return later;
}

MarginFit::MarginFit(const Premises& premises, const TrialLog& log)
{
    // A margin within its limit is no reason to touch a link that has never dropped.
    const bool matters = premises.history || log.marginWasPoor(premises.marginLimit);
    double strongest = tellingFit;
    for (const End end : valuesOf<End>()) {
        for (const Kind kind : matters ? std::vector{Kind::RawRate, Kind::Tail} : std::vector<Kind>()) {
            MarginSign sign(end, kind, premises, log);
            if (const double strength = sign.strength(); strength > strongest) {
                strongest = strength;
                m_telling = m_signs.size();
            }
            if (sign.wasRead())
                m_signs.push_back(std::move(sign));
        }
    }
    for (const auto& [ends, endShare] : endShares) {
        for (const KindShare& kinds : kindShares) {
            Way way{0, endShare * kinds.share};
            for (std::size_t index = 0; index < m_signs.size(); ++index)
                if (const MarginSign& sign = m_signs[index];
                    ends[sign.end()] && (sign.kind() == Kind::Tail ? kinds.tail : kinds.rawRate))
                    way.signs |= 1U << index;
            if (const auto same = std::ranges::find(m_ways, way.signs, &Way::signs); same != m_ways.end())
                same->share += way.share;
            else if (way.signs == 0)
                m_unreadShare += way.share;
            else
                m_ways.push_back(way);
        }
    }
}

MarginFit::BySubset MarginFit::fitsOf(std::span<const MarginSuspect> suspects) const
{
    BySubset fits{};
    for (unsigned subset = 0; subset < 1U << suspects.size(); ++subset) {
        StretchSet showing = 0;
        for (std::size_t index = 0; index < suspects.size(); ++index)
            showing |= holds(subset, index) ? suspects[index].active : 0;
        for (std::size_t sign = 0; sign < m_signs.size(); ++sign)
            fits[sign][subset] = m_signs[sign].fit(showing);
    }
    return fits;
}

double MarginFit::bound(std::span<const MarginSuspect> suspects) const
{
    const BySubset fits = fitsOf(suspects);
    double product = 1;
    for (std::size_t sign = 0; sign < m_signs.size(); ++sign)
        product *= std::ranges::max(fits[sign]);
    return product;
}

double MarginFit::of(std::span<const MarginSuspect> suspects) const
{
    const BySubset fits = fitsOf(suspects);
    const auto sumFrom = [&](const auto& self, std::size_t next, std::array<unsigned, 4> subsets) -> double {
        if (next == suspects.size()) {
            double product = 1;
            for (std::size_t sign = 0; sign < m_signs.size(); ++sign)
                product *= fits[sign][subsets[sign]];
            return product;
        }
        const MarginSuspect& suspect = suspects[next];
        // One that could only be known by its margin is no suspect where that wasn't read.
        double sum = (suspect.hides + std::min(suspect.shows, 3 * suspect.hides) * m_unreadShare) *
                     self(self, next + 1, subsets);
        for (const Way& way : m_ways) {
            auto with = subsets;
            for (std::size_t sign = 0; sign < m_signs.size(); ++sign)
                with[sign] |= holds(way.signs, sign) ? 1U << next : 0;
            sum += suspect.shows * way.share * self(self, next + 1, with);
        }
        return sum;
    };
    return sumFrom(sumFrom, 0, {});
}

MarginFit MarginFit::withGoodStretch(std::size_t stretch, const Setup& setup) const
{
    MarginFit later = *this;
    later.m_signs[*m_telling] = telling()->withGoodStretch(stretch, setup);
    return later;
}

} // namespace lt
