#include "practice/simulated_margin.h"

#include <cmath>

namespace lt {

void SimulatedMargin::addTo(Readings& counters, double bits, double seconds, std::mt19937_64& random) const
{
    const auto add = [&](std::string_view name, double count) {
        auto& value = counters[std::string(name)].value;
        value = value.value_or(0) + static_cast<std::uint64_t>(count);
    };
    constexpr double codewordBits = 5440;
    constexpr double burstGoesOn = 0.68;
    const double rate = (rawRate + weakLaneRate) * std::lognormal_distribution<>(0, 0.15)(random);
    const double symbols = rate * codewordBits;
    double clean = bits / codewordBits;
    double expected = clean * std::exp(-symbols);
    double corrected = 0;
    for (std::size_t bin = 1; bin < counter::fecBins.size(); ++bin) {
        expected *= symbols / static_cast<double>(bin);
        const double mean =
            expected + burstsPerSecond * seconds * (1 - burstGoesOn) * std::pow(burstGoesOn, bin - 1);
        const double count = mean > 100 ? mean : mean < 1e-9 ? 0 : std::poisson_distribution<>(mean)(random);
        add(counter::fecBins[bin], count);
        corrected += static_cast<double>(bin) * count;
        clean -= count;
    }
    add(counter::fecBins[0], clean);
    add(counter::bitsIn, bits);
    add(counter::correctedBits, corrected);
    constexpr std::array laneShares{0.15, 0.4, 0.2, 0.25};
    constexpr std::size_t weakLane = 2;
    for (std::size_t lane = 0; lane < laneShares.size(); ++lane)
        add(counter::lanes[lane], corrected *
                                      (rawRate * laneShares[lane] + (lane == weakLane ? weakLaneRate : 0)) /
                                      (rawRate + weakLaneRate));
}

} // namespace lt
