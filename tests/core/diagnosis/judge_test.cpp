#include "diagnosis/aligning.h"
#include "diagnosis/judge.h"
#include "diagnosis/other_causes.h"
#include "support/sample_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

constexpr LinkRate hdr{4, 50'000};

Interval measured(Rises nearRises = {}, Rises farRises = {})
{
    return {PortState::Active,
            hdr,
            {{EndChange{true, std::move(nearRises)}, EndChange{true, std::move(farRises)}}}};
}

Interval farUnread(Interval second = measured())
{
    second.ends[End::Far] = {};
    return second;
}

TEST(Judge, AQuietSecondNeedsBothEndsUntilASymptomShows)
{
    Judge judge({.rate = hdr});
    EXPECT_EQ(judge.weigh(measured()), Evidence::Quiet);
    EXPECT_EQ(judge.weigh(farUnread()), Evidence::Unknown);
}

TEST(Judge, AQuietSecondNeedsTheErringDirection)
{
    Judge farErrs({.rate = hdr}, true);
    EXPECT_EQ(farErrs.weigh(measured({}, {{"symbol_error", 3}})), Evidence::Errored);
    EXPECT_EQ(farErrs.weigh(farUnread()), Evidence::Unknown);

    Judge nearErrs({.rate = hdr});
    nearErrs.weigh(measured({{"symbol_error", 3}}));
    EXPECT_EQ(nearErrs.weigh(farUnread()), Evidence::Quiet);
    Interval stuck = measured();
    stuck.ends[End::Near].unknown = {"symbol_error"};
    EXPECT_EQ(nearErrs.weigh(stuck), Evidence::Unknown);
}

TEST(Judge, PacketErrorsAreClearedOnlyByComparableTraffic)
{
    Judge judge({.rate = hdr});
    judge.weigh(measured({{"port_rcv_errors", 1}, {"port_rcv_packets", 1000}}));
    EXPECT_EQ(judge.weigh(measured()), Evidence::Unknown);
    int quiet = 0;
    for (int second = 0; second < 100; ++second)
        quiet += judge.weigh(measured({{"port_rcv_packets", 50}})) == Evidence::Quiet ? 1 : 0;
    EXPECT_EQ(quiet, 10);
    EXPECT_EQ(judge.weigh(measured({{"port_rcv_packets", 900}})), Evidence::Quiet);
}

TEST(Judge, AnIdleEthernetLinkProvesNothing)
{
    Judge judge({.fabric = Fabric::Ethernet});
    EXPECT_EQ(judge.weigh(measured()), Evidence::Unknown);
    EXPECT_EQ(judge.weigh(measured({{"port_rcv_packets", 99}}, {{"port_rcv_packets", 99}})), Evidence::Quiet);
}

TEST(Judge, ANarrowSlowOrDownLinkIsNeverQuiet)
{
    for (const LinkRate rate : {LinkRate{1, 50'000}, LinkRate{4, 25'000}}) {
        Interval second = measured();
        second.rate = rate;
        EXPECT_EQ(Judge({.rate = hdr}).weigh(second), Evidence::Errored);
    }
    EXPECT_EQ(Judge(Standard{}).weigh({PortState::Down}), Evidence::Errored);
    EXPECT_EQ(Judge(Standard{}).weigh({PortState::Training}), Evidence::Unknown);
}

TEST(Judge, CorrectedErrorsAreHealthyWithinTheirLimit)
{
    Judge judge({.rate = hdr, .correctedBitErrorRate = 1e-5});
    EXPECT_EQ(judge.weigh(measured({{"rx_corrected_bits", 1'900'000}})), Evidence::Quiet);
    EXPECT_EQ(judge.weigh(measured({{"rx_corrected_bits", 2'100'000}})), Evidence::Errored);
}

Interval typedFar(int from, int seconds, std::uint64_t errors)
{
    Interval typed{PortState::Active, {}, {}, Instant(Seconds(from)), Seconds(seconds)};
    typed.ends[End::Far] = {true, {{"stated_errors", errors}}, {}, true};
    return typed;
}

TEST(Judge, ALongIntervalIsHeldToItsLength)
{
    Interval hour = measured({{"rx_corrected_bits", 3'600ULL * 1'900'000}, {"port_rcv_packets", 3'600}});
    hour.length = std::chrono::hours(1);
    EXPECT_EQ(Judge({.rate = hdr, .correctedBitErrorRate = 1e-5}).weigh(hour), Evidence::Quiet);
    EXPECT_EQ(Judge({.fabric = Fabric::Ethernet}).weigh(hour), Evidence::Unknown)
        << "a packet a second is idle";
}

TEST(Aligning, AQuietCountCoversItsSecondsAndOneWithErrorsStaysWhole)
{
    std::vector<Interval> intervals;
    for (int second = 0; second < 25; ++second) {
        intervals.push_back(farUnread(measured({{"symbol_error", second == 3 || second == 12 ? 2 : 0}})));
        intervals.back().from = Instant(Seconds(second));
    }
    intervals.push_back(typedFar(0, 10, 0));
    intervals.push_back(typedFar(10, 10, 7));

    Judge judge({.rate = hdr});
    const auto inOrder = aligned(intervals, {});
    ASSERT_EQ(inOrder.size(), 16);
    EXPECT_EQ(judge.weigh(inOrder[0]), Evidence::Quiet);
    EXPECT_EQ(judge.weigh(inOrder[3]), Evidence::Errored);
    EXPECT_EQ(inOrder[10].seconds(), 10);
    EXPECT_EQ(assess(inOrder[10], {}).errors, (PerEnd<std::optional<std::uint64_t>>{{2, 7}}));
    EXPECT_EQ(inOrder[10].ends[End::Far].rises.of("port_rcv_packets"), 0);
    judge.weigh(inOrder[10]);
    EXPECT_EQ(judge.weigh(inOrder[11]), Evidence::Unknown) << "the switch wasn't read again";
}

TEST(OtherCauses, NeedASustainedRiseAboveTheLimit)
{
    OtherCauses causes({.counters = {{"port_xmit_wait", 10'000}}}, "node02", "");
    for (int second = 0; second < 10; ++second)
        causes.observe(measured({{"port_xmit_wait", 9'000}, {"port_xmit_discards", second == 4 ? 50 : 0}}));
    EXPECT_THAT(causes.found({}, sampleLink(), {}), testing::IsEmpty());
    for (int second = 0; second < 3; ++second)
        causes.observe(measured({{"port_xmit_wait", 50'000}, {"port_rcv_remote_physical_errors", 1}}));
    EXPECT_THAT(causes.found({}, sampleLink(), {}),
                testing::ElementsAre(testing::Field(&OtherCause::cause, Cause::Upstream),
                                     testing::Field(&OtherCause::cause, Cause::Congestion)));
}

TEST(Limits, TheProvableRateMatchesThePublishedSoakTimes)
{
    EXPECT_NEAR(lowestProvableErrorRate({4, 100'000}, 125 * 60), 1e-15, 1e-18);
    EXPECT_NEAR(lowestProvableErrorRate({4, 25'000}, 30), 1e-12, 1e-15);
}

} // namespace
} // namespace lt::test
