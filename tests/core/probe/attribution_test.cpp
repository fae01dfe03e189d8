#include "probe/attribution.h"
#include "probe/gap_watch.h"
#include "probe/placement.h"

#include <gmock/gmock.h>

#include <random>

namespace lt::probe {
namespace {

using namespace std::chrono_literals;
using enum OutlierCause;

std::vector<OutlierCause> causesOf(const std::vector<SlowTrip>& trips, const std::vector<LoggedGap>& gaps,
                                   PathCounts path = {})
{
    Attribution attribution;
    std::vector<OutlierCause> causes;
    for (const auto& each :
         Attributor().attribute({.trips = trips, .peerGaps = gaps, .best = 10us, .path = path}, attribution))
        causes.push_back(each.outlier.cause);
    EXPECT_EQ(attribution.total(), trips.size());
    return causes;
}

TEST(Attribution, BlamesTheHostWhoseGapsCoverMostOfTheExcess)
{
    EXPECT_THAT(causesOf({{1, {}, 1ms, 900us}, {5, {}, 1ms, 100us}, {9, {}, 1ms, 100us}},
                         {{5, 800us}, {7, 5ms}, {9, 100us}}),
                testing::ElementsAre(Host, PeerHost, Unexplained));
}

TEST(Attribution, AGapInThePeersSendDelaysThatMessageOrTheNextButNotBoth)
{
    EXPECT_THAT(causesOf({{2, {}, 1ms}}, {{1, 1ms}}), testing::ElementsAre(PeerHost));
    EXPECT_THAT(causesOf({{1, {}, 1ms}, {2, {}, 1ms}}, {{1, 1ms}}),
                testing::ElementsAre(PeerHost, Unexplained));
}

TEST(Attribution, EachRiseOfACounterExplainsOneOutlierAndNeverAStall)
{
    const std::vector<SlowTrip> trips{{1, {}, 1ms}, {3, {}, 900ms, 900ms}, {5, {}, 67ms}, {7, {}, 200us}};
    EXPECT_THAT(causesOf(trips, {}, {.losses = 1}),
                testing::ElementsAre(Unexplained, Host, PathLoss, Unexplained));
    EXPECT_THAT(causesOf(trips, {}, {1, 1}), testing::ElementsAre(Congestion, Host, PathLoss, Unexplained));
    EXPECT_THAT(causesOf({{1, {}, 11us, 1us}}, {}, {5, 5}), testing::ElementsAre(Unexplained));
}

TEST(Rhythm, FindsLongRegularStallsAmongChanceOnesAndNoneInChanceAlone)
{
    std::mt19937 random(1);
    Rhythm mixed;
    Rhythm chance;
    for (auto at = 0ms; at < 500ms; at += 1ms) {
        if (at % 10ms == 0ms) {
            mixed.add(at, 2ms);
        } else if (random() % 6 == 0) {
            mixed.add(at, 110us);
            chance.add(at, 110us);
        }
    }
    EXPECT_EQ(mixed.period(), 10ms);
    EXPECT_EQ(chance.period(), std::nullopt);
}

TEST(GapWatch, CountsOnlyGapsThatAMessageCanHaveWaitedFor)
{
    GapWatch watch;
    watch.setVigilance(Vigilance::of(10us, 100us));
    Clock::time_point now;
    watch.begin(now);
    watch.busyTurn(now += 30us, {});
    watch.idleTurn(now += 3ms, {});
    for (int turn = 0; turn < 200; ++turn)
        watch.idleTurn(now += 1us, {});
    watch.idleTurn(now += 2ms, {});
    watch.busyTurn(now += 1us, {});
    EXPECT_EQ(watch.delay(), 30us + 2ms);

    watch.begin(now);
    watch.idleTurn(now += 5ms, 5ms);
    watch.busyTurn(now += 105ms, 5ms);
    EXPECT_EQ(watch.delay(), 100ms);
}

TEST(Placement, TwoProbesOnOneMachineTakeDifferentCpusOrSleep)
{
    const protocol::CpuChoice either{"boot", {1, 0}};
    const protocol::CpuChoice onlyOne{"boot", {1}};
    EXPECT_EQ(placementOf(either, either, true).cpu, 1);
    EXPECT_EQ(placementOf(either, either, false).cpu, 0);
    EXPECT_EQ(placementOf(either, onlyOne, true).cpu, 0);
    EXPECT_FALSE(placementOf(onlyOne, either, false).sharesCpu);
    EXPECT_TRUE(placementOf(onlyOne, onlyOne, true).sharesCpu);
    EXPECT_FALSE(placementOf(onlyOne, {"another", {1}}, true).sharesCpu);
}

TEST(HostEvidence, AddsUpOneCpusInterrupts)
{
    const auto* table = "           CPU0       CPU2       CPU21\n"
                        " 24:          7        100          1   PCI-MSI 524288-edge  mlx5_comp0\n"
                        "LOC:       1000         20          2   Local timer interrupts\n"
                        "ERR:          0\n";
    EXPECT_EQ(interruptsOn(2, table), 120);
    EXPECT_EQ(interruptsOn(21, table), 3);
    EXPECT_EQ(interruptsOn(1, table), 0);
}

} // namespace
} // namespace lt::probe
