#include "link/device_port.h"
#include "link/latency.h"
#include "link/port.h"

#include <gtest/gtest.h>

namespace lt::test {
namespace {

TEST(Rise, IsExactBetweenOrdinaryReadings)
{
    EXPECT_EQ(riseBetween({5, 16}, {12, 16}), (Rise{7, true}));
    EXPECT_EQ(riseBetween({65'534, 16}, {65'534, 16}), (Rise{0, true}));
}

TEST(Rise, IsALowerBoundOnceTheCounterFills)
{
    EXPECT_EQ(riseBetween({10, 4}, {15, 4}), (Rise{5, false}));
    EXPECT_EQ(riseBetween({255, 8}, {255, 8}), (Rise{0, false}));
}

TEST(Rise, IsUnknownAfterAResetOrAFailedRead)
{
    EXPECT_EQ(riseBetween({900, 16}, {3, 16}), Rise{});
    EXPECT_EQ(riseBetween({std::nullopt, 16}, {3, 16}), Rise{});
    EXPECT_EQ(riseBetween({3, 16}, {std::nullopt, 16}), Rise{});
    EXPECT_EQ(riseBetween({3, 64}, {UINT64_MAX, 64}), Rise{});
}

TEST(Catalogue, KeepsCongestionAndOtherLinksApartFromPhysicalErrors)
{
    EXPECT_TRUE(isPhysical("symbol_error"));
    for (const char* name : {"port_xmit_wait", "port_xmit_discards", "port_rcv_remote_physical_errors",
                             "path_lost_packets", "unheard_of"})
        EXPECT_FALSE(isPhysical(name)) << name;
}

TEST(Rates, ReadAsOnADataSheet)
{
    EXPECT_EQ(rateText({4, 50'000}, Fabric::InfiniBand), "200 Gb/s (4x HDR)");
    EXPECT_EQ(rateText({1, 2'500}, Fabric::InfiniBand), "2.5 Gb/s (1x SDR)");
    EXPECT_EQ(rateText({4, 25'000}, Fabric::Ethernet), "100 Gb/s");
}

TEST(Latency, CombinesStretchesWithoutLosingTheWorst)
{
    using ns = Nanoseconds;
    const LatencySummary busy{90, ns(10), ns(20), ns(500), ns(2000), {{ns(100), 1}}, {{7, ns(500)}}};
    const LatencySummary stalled{10, ns(15), ns(80), ns(9000), ns(9900), {{ns(100), 3}}, {{95, ns(9000)}}};
    EXPECT_EQ(
        combined({stalled, {}, busy}),
        (LatencySummary{
            100, ns(10), ns(20), ns(9000), ns(11'900), {{ns(100), 4}}, {{95, ns(9000)}, {7, ns(500)}}}));
}

TEST(Latency, ReadsWithThreeDigits)
{
    for (const auto& [nanoseconds, text] : {std::pair<std::int64_t, const char*>{0, "0 µs"},
                                            {45, "0.045 µs"},
                                            {2'314, "2.31 µs"},
                                            {100'000, "100 µs"},
                                            {999'700, "1 ms"},
                                            {1'040'000, "1.04 ms"},
                                            {2'500'000'000, "2.5 s"},
                                            {INT64_MAX, "9223372037 s"}})
        EXPECT_EQ(latencyText(Nanoseconds(nanoseconds)), text);
}

TEST(Latency, OffTheTestedLinkNothingIsSaidOfIt)
{
    Attribution stalls;
    stalls.outliers[OutlierCause::Host] = 2;
    EXPECT_EQ(explain(stalls, "a;b", "c").headline,
              "2 of 2 outliers were stalls on a;b; the link is not the cause.");
    EXPECT_EQ(explain(stalls, "a;b", "c", false).headline, "2 of 2 outliers were stalls on a;b.");
}

TEST(Latency, HasAMeanEvenWithNoRoundTrip)
{
    EXPECT_EQ((LatencySummary{.count = 4, .total = Nanoseconds(10)}.mean()), Nanoseconds(2));
    EXPECT_EQ(LatencySummary().mean(), Nanoseconds());
}

TEST(DevicePort, IsANameWithOrWithoutAPossiblePort)
{
    EXPECT_EQ(devicePortIn("mlx5_0").value(), DevicePort{"mlx5_0"});
    EXPECT_EQ(devicePortIn("MF0;leaf1:MQM8700/U1:17").value(), (DevicePort{"MF0;leaf1:MQM8700/U1", 17}));
    for (const char* text : {"mlx5_0:", "mlx5_0:x", "mlx5_0:0", "mlx5_0:1x", "mlx5_0:2000000000"})
        EXPECT_FALSE(devicePortIn(text)) << text;
}

} // namespace
} // namespace lt::test
