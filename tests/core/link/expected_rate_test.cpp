#include "link/expected_rate.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const RateSet upToHdr{{1, 2, 4, 12}, {2'500, 25'000, 50'000}};
const PortRates hdrPort{upToHdr, upToHdr};
constexpr LinkRate fullHdr{4, 50'000};

TEST(ExpectedRate, IsWhatBothEndsSupportOnFourLanes)
{
    const RateSet upToEdr{{1, 4}, {2'500, 25'000}};
    EXPECT_EQ(expectRate({{hdrPort, hdrPort}}, fullHdr, {}).rate, fullHdr);
    EXPECT_EQ(expectRate({{PortRates{upToEdr, upToEdr}, hdrPort}}, LinkRate{1, 25'000}, {{fullHdr}}).rate,
              (LinkRate{4, 25'000}));

    const auto degraded = expectRate({{hdrPort, hdrPort}}, LinkRate{1, 50'000}, {{fullHdr}});
    EXPECT_EQ(degraded.rate, fullHdr);
    EXPECT_THAT(degraded.limitedAt, IsEmpty());
}

TEST(ExpectedRate, IsCappedByTheOtherLinksButNeverBelowThisOne)
{
    constexpr LinkRate fullEdr{4, 25'000};
    EXPECT_EQ(expectRate({{hdrPort, hdrPort}}, fullEdr, {{{1, 25'000}, fullEdr}}).rate, fullEdr);
    EXPECT_EQ(expectRate({{hdrPort, hdrPort}}, fullHdr, {{fullEdr}}).rate, fullHdr);
}

TEST(ExpectedRate, ExcusesTwoLanesOnlyOnASplitPortOrWhereAnEndOffersNoMore)
{
    constexpr LinkRate half{2, 50'000};
    const RateSet twoLanes{{1, 2}, upToHdr.laneMbps};
    EXPECT_EQ(expectRate({{hdrPort, hdrPort}}, half, {{fullHdr}}).rate, fullHdr);
    EXPECT_EQ(expectRate({{hdrPort, hdrPort}}, half, {{fullHdr}, true}).rate, half);
    EXPECT_EQ(expectRate({{PortRates{twoLanes, twoLanes}, hdrPort}}, half, {{fullHdr}}).rate, half);
    EXPECT_EQ(expectRate({{hdrPort, PortRates{upToHdr, twoLanes}}}, half, {{fullHdr}}).rate, half);
    EXPECT_EQ(expectRate({{hdrPort, hdrPort}}, LinkRate{1, 50'000}, {{fullHdr}, true}).rate, half);
    EXPECT_EQ(expectRate({{hdrPort, hdrPort}}, LinkRate{2, 25'000}, {{fullHdr}}).rate, fullHdr);

    std::vector<SwitchPort> ports;
    for (int number = 1; number <= 81; ++number)
        ports.push_back({.number = number, .rate = number <= 3 ? std::optional(half) : std::nullopt});
    EXPECT_TRUE(surroundingsOf(1, ports).split);
    EXPECT_TRUE(surroundingsOf(2, ports).split);
    EXPECT_FALSE(surroundingsOf(3, ports).split);
    ports.resize(41);
    EXPECT_FALSE(surroundingsOf(2, ports).split);
}

TEST(ExpectedRate, NamesTheEndWhoseSettingsHoldItBack)
{
    const PortRates narrow{upToHdr, {{1}, upToHdr.laneMbps}};
    const PortRates slow{upToHdr, {upToHdr.lanes, {2'500}}};
    EXPECT_THAT(expectRate({{hdrPort, narrow}}, LinkRate{1, 50'000}, {}).limitedAt, ElementsAre(End::Far));
    EXPECT_THAT(expectRate({{slow, hdrPort}}, LinkRate{4, 2'500}, {}).limitedAt, ElementsAre(End::Near));
}

TEST(ExpectedRate, FollowsTheSameRulesWhereOnlyTheBestRatesAreKnown)
{
    constexpr LinkRate oneLane{1, 50'000};
    constexpr LinkRate half{2, 50'000};
    constexpr LinkRate fullEdr{4, 25'000};
    EXPECT_EQ(expectRateFromBest(LinkRate{12, 50'000}, {}, oneLane, {}).rate, fullHdr);
    EXPECT_EQ(expectRateFromBest(fullHdr, {}, fullEdr, {{fullEdr}}).rate, fullEdr);
    EXPECT_EQ(expectRateFromBest(fullHdr, {}, half, {{fullHdr}}).rate, fullHdr);
    EXPECT_THAT(expectRateFromBest(fullHdr, {{fullHdr, oneLane}}, oneLane, {}).limitedAt,
                ElementsAre(End::Far));
    EXPECT_EQ(expectRateFromBest({}, {{fullHdr, fullEdr}}, oneLane, {}).rate, fullEdr);
    EXPECT_EQ(expectRateFromBest({}, {{fullHdr, std::nullopt}}, oneLane, {}).rate, std::nullopt);
}

} // namespace
} // namespace lt::test
