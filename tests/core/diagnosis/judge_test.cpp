#include "diagnosis/judge.h"
#include "diagnosis/other_causes.h"
#include "support/sample_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

constexpr LinkRate hdr{4, 50'000};

Second measured(std::map<std::string, std::uint64_t, std::less<>> nearRises = {},
                std::map<std::string, std::uint64_t, std::less<>> farRises = {})
{
    return {PortState::Active,
            hdr,
            {{EndSecond{true, std::move(nearRises)}, EndSecond{true, std::move(farRises)}}}};
}

Second farUnread(Second second = measured())
{
    second.ends[End::Far] = {};
    return second;
}

TEST(Judge, AQuietSecondNeedsBothEndsUntilASymptomShows)
{
    Judge judge({.rate = hdr});
    EXPECT_EQ(judge.weigh(measured()), Signal::Quiet);
    EXPECT_EQ(judge.weigh(farUnread()), Signal::Unknown);
}

TEST(Judge, AQuietSecondNeedsTheErringDirection)
{
    Judge farErrs({.rate = hdr, .blindSpot = true});
    EXPECT_EQ(farErrs.weigh(measured({}, {{"symbol_error", 3}})), Signal::Errored);
    EXPECT_EQ(farErrs.weigh(farUnread()), Signal::Unknown);

    Judge nearErrs({.rate = hdr});
    nearErrs.weigh(measured({{"symbol_error", 3}}));
    EXPECT_EQ(nearErrs.weigh(farUnread()), Signal::Quiet);
    Second stuck = measured();
    stuck.ends[End::Near].unknown = {"symbol_error"};
    EXPECT_EQ(nearErrs.weigh(stuck), Signal::Unknown);
}

TEST(Judge, PacketErrorsAreClearedOnlyByComparableTraffic)
{
    Judge judge({.rate = hdr});
    judge.weigh(measured({{"port_rcv_errors", 1}, {"port_rcv_packets", 1000}}));
    EXPECT_EQ(judge.weigh(measured()), Signal::Unknown);
    int quiet = 0;
    for (int second = 0; second < 100; ++second)
        quiet += judge.weigh(measured({{"port_rcv_packets", 50}})) == Signal::Quiet ? 1 : 0;
    EXPECT_EQ(quiet, 10);
    EXPECT_EQ(judge.weigh(measured({{"port_rcv_packets", 900}})), Signal::Quiet);
}

TEST(Judge, AnIdleEthernetLinkProvesNothing)
{
    Judge judge({.fabric = Fabric::Ethernet});
    EXPECT_EQ(judge.weigh(measured()), Signal::Unknown);
    EXPECT_EQ(judge.weigh(measured({{"port_rcv_packets", 99}}, {{"port_rcv_packets", 99}})), Signal::Quiet);
}

TEST(Judge, ANarrowSlowOrDownLinkIsNeverQuiet)
{
    for (const LinkRate rate : {LinkRate{1, 50'000}, LinkRate{4, 25'000}}) {
        Second second = measured();
        second.rate = rate;
        EXPECT_EQ(Judge({.rate = hdr}).weigh(second), Signal::Errored);
    }
    EXPECT_EQ(Judge({}).weigh({PortState::Down}), Signal::Errored);
    EXPECT_EQ(Judge({}).weigh({PortState::Training}), Signal::Unknown);
}

TEST(Judge, CorrectedErrorsAreHealthyWithinTheirLimit)
{
    Judge judge({.rate = hdr, .correctedBitErrorRate = 1e-5});
    EXPECT_EQ(judge.weigh(measured({{"rx_corrected_bits", 1'900'000}})), Signal::Quiet);
    EXPECT_EQ(judge.weigh(measured({{"rx_corrected_bits", 2'100'000}})), Signal::Errored);
}

TEST(OtherCauses, NeedASustainedRiseAboveTheLimit)
{
    OtherCauses causes({.counters = {{"port_xmit_wait", 10'000}}}, "node02", "");
    for (int second = 0; second < 10; ++second)
        causes.observe(measured({{"port_xmit_wait", 9'000}, {"port_xmit_discards", second == 4 ? 50 : 0}}));
    EXPECT_THAT(causes.found(sampleLink(), {}), testing::IsEmpty());
    for (int second = 0; second < 3; ++second)
        causes.observe(measured({{"port_xmit_wait", 50'000}, {"port_rcv_remote_physical_errors", 1}}));
    EXPECT_THAT(causes.found(sampleLink(), {}),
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
