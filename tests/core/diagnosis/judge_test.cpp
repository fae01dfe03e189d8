#include "diagnosis/clues.h"
#include "diagnosis/other_causes.h"
#include "diagnosis/port_ranking.h"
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

TEST(Clues, LightPointsAtTheLaserOrTheFibre)
{
    const ModuleLight good{{0, 0}, {-1, -1}, -4, -8};
    const auto leaningsWith = [](const ModuleLight& near, const ModuleLight& far) {
        return cluesFrom(sampleLink(), {}, PerEnd<ModuleLight>{{near, far}}).leanings;
    };
    const ModuleLight dim{{0, 0}, {-12, -12}, -4, -8};
    const Leanings weakLaser = leaningsWith(dim, {{-9, -9}, {-1, -1}, -4, -8});
    EXPECT_GT(weakLaser.parts[Part::SwitchModule], 5 * weakLaser.parts[Part::Cable]);
    const Leanings bent = leaningsWith(dim, dim);
    EXPECT_GT(bent.parts[Part::Cable], bent.contact);
    const Leanings speck = leaningsWith({{0, 0}, {-1, -12}, -4, -8}, good);
    EXPECT_GT(speck.contact, leaningsWith(dim, good).contact);
    EXPECT_LT(leaningsWith(good, good).parts[Part::Cable], 1);
}

TEST(Clues, ErrorsBothWaysPointAtWhatBothDirectionsShare)
{
    Symptoms symptoms;
    symptoms.erroredSeconds[End::Far]["symbol_error"] = 5;
    EXPECT_GT(cluesFrom(sampleLink(), symptoms).leanings.parts[Part::SwitchPort], 1);
    symptoms.erroredSeconds[End::Near]["symbol_error"] = 5;
    EXPECT_GT(cluesFrom(sampleLink(), symptoms).leanings.parts[Part::Cable], 1);
}

TEST(PortRanking, PutsErrorsBeforeQuietAndUncabledPorts)
{
    const auto port = [](const char* device, PortState state, const char* counterName, std::uint64_t total) {
        return PortSummary{{.device = device},
                           Fabric::InfiniBand,
                           {state, hdr},
                           {{Readings{}, Readings{{counterName, {total}}}}}};
    };
    std::vector<std::string> order;
    for (const RankedPort& ranked : rankPorts({port("down", PortState::Down, "symbol_error", 0),
                                               port("busy", PortState::Active, "port_xmit_wait", 9'000'000),
                                               port("few", PortState::Active, "symbol_error", 2),
                                               port("many", PortState::Active, "port_rcv_errors", 900)}))
        order.push_back(ranked.port.endpoint.device);
    EXPECT_THAT(order, testing::ElementsAre("many", "few", "busy", "down"));
}

TEST(PortRanking, PutsADeadFabricPortBeforeAHealthyEthernetOne)
{
    const auto ranked = rankPorts({{{.device = "eth0"}, Fabric::Ethernet, {PortState::Active}},
                                   {{.device = "mlx5_0"}, Fabric::InfiniBand, {PortState::Down}}});
    EXPECT_EQ(ranked.front().port.endpoint.device, "mlx5_0");
}

TEST(Limits, TheProvableRateMatchesThePublishedSoakTimes)
{
    EXPECT_NEAR(lowestProvableErrorRate({4, 100'000}, 125 * 60), 1e-15, 1e-18);
    EXPECT_NEAR(lowestProvableErrorRate({4, 25'000}, 30), 1e-12, 1e-15);
}

} // namespace
} // namespace lt::test
