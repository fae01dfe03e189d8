#include "probe/latency_recorder.h"
#include "probe/loss.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace lt::probe {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

TEST(LatencyRecorder, AgreesWithSortingEveryRoundTrip)
{
    std::mt19937 random(1);
    LatencyRecorder recorder({1ms, 100us});
    for (int round = 0; round < 100; ++round) {
        std::lognormal_distribution<double> spread(round / 5.0, 1.5);
        std::vector<Nanoseconds> times(1 + random() % 1000);
        for (Nanoseconds& time : times)
            recorder.record(time = Nanoseconds(std::llround(spread(random))));
        LatencyRecorder sum({1ms, 100us});
        sum.add(recorder);
        recorder.clear();
        LatencySummary summary;
        sum.summarise(summary);

        auto sorted = times;
        std::sort(sorted.begin(), sorted.end());
        const auto over = [&](Nanoseconds limit) {
            return static_cast<std::uint64_t>(sorted.end() -
                                              std::upper_bound(sorted.begin(), sorted.end(), limit));
        };
        const auto median = sorted[(sorted.size() - 1) / 2];
        EXPECT_EQ(summary.count, times.size());
        EXPECT_EQ(summary.min, sorted.front());
        EXPECT_EQ(summary.max, sorted.back());
        EXPECT_EQ(summary.total, std::accumulate(times.begin(), times.end(), 0ns));
        EXPECT_LE(std::chrono::abs(summary.median - median), median / 100);
        EXPECT_THAT(summary.over,
                    ElementsAre(OverThreshold{1ms, over(1ms)}, OverThreshold{100us, over(100us)}));
        const auto p99 = sorted[(99 * sorted.size() + 99) / 100 - 1];
        EXPECT_LE(std::chrono::abs(sum.percentile(9'900) - p99), p99 / 100);
        EXPECT_EQ(sum.percentile(9'999), sorted.back());
        std::uint64_t binned = 0;
        for (const auto& bin : sum.histogram()) {
            EXPECT_EQ(bin.count, over(bin.from - 1ns) - over(bin.to - 1ns));
            binned += bin.count;
        }
        EXPECT_EQ(binned, times.size());
    }
}

TEST(LatencyRecorder, HoldsTheExtremes)
{
    LatencyRecorder recorder({100us});
    EXPECT_EQ(recorder.percentile(5'000), 0ns);
    EXPECT_FALSE(recorder.record(100us));
    EXPECT_TRUE(recorder.record(100us + 1ns));
    recorder.clear();
    recorder.record(Nanoseconds::max());
    EXPECT_EQ(recorder.percentile(5'000), Nanoseconds::max());
}

/// A census after `sent` packets each way. A negative loss stands for packets that overtook the count.
Census censusWith(std::uint64_t sent, int missingNear, int missingFar)
{
    return {{sent, 0}, {sent, sent + 1 - missingFar}, {0, sent + 1 - missingNear}};
}

constexpr PerEnd<std::uint64_t> noLoss;

TEST(LossLedger, ReportsARiseOnlyOnceTheNextCensusConfirmsIt)
{
    LossLedger ledger;
    EXPECT_EQ(ledger.enter(censusWith(10, 0, 0)), noLoss);
    EXPECT_FALSE(ledger.enter(censusWith(500, 0, 3)));
    EXPECT_TRUE(ledger.wantsConfirmation());
    EXPECT_EQ(ledger.enter(censusWith(502, 0, 0)), noLoss);

    EXPECT_FALSE(ledger.enter(censusWith(900, 1, 3)));
    EXPECT_EQ(ledger.enter(censusWith(902, 1, 4)), (PerEnd<std::uint64_t>{{1, 3}}));
    EXPECT_FALSE(ledger.wantsConfirmation());
}

TEST(LossLedger, LeavesOutWhatWasLostBeforeTheFirstCensus)
{
    LossLedger ledger;
    EXPECT_FALSE(ledger.enter(censusWith(10, 0, 2)));
    EXPECT_EQ(ledger.enter(censusWith(12, 0, 2)), noLoss);
}

TEST(LossLedger, AShortfallNeverBecomesTheBaseline)
{
    LossLedger ledger;
    EXPECT_FALSE(ledger.enter(censusWith(10, -1, -1)));
    EXPECT_EQ(ledger.enter(censusWith(500, 0, 0)), noLoss);
    EXPECT_FALSE(ledger.enter(std::nullopt));
    EXPECT_EQ(ledger.enter(censusWith(900, 0, 0)), noLoss);
}

TEST(LossLedger, AnotherProgramsLoopbackSpoilsTheCountInsteadOfShowingAsLoss)
{
    LossLedger ledger;
    EXPECT_EQ(ledger.enter(censusWith(10, 0, 0)), noLoss);
    for (int second = 1; second <= 5; ++second) {
        EXPECT_FALSE(ledger.spoilt());
        EXPECT_FALSE(ledger.enter(censusWith(500 * second, -40, 40)));
    }
    EXPECT_TRUE(ledger.spoilt());
}

} // namespace
} // namespace lt::probe
