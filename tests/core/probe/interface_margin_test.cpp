#include "labs/veth_lab.h"
#include "probe/interface_margin.h"

#include <gmock/gmock.h>

#include <linux/ethtool_netlink.h>
#include <linux/genetlink.h>

namespace lt::probe {
namespace {

template <class... T>
std::string laidOut(const T&... values)
{
    return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

std::string nested(int type, const std::string& value)
{
    return laidOut(nlattr{static_cast<std::uint16_t>(NLA_HDRLEN + value.size()),
                          static_cast<std::uint16_t>(type)}) +
           value;
}

auto decoded(const std::string& reply)
{
    const std::vector<std::uint8_t> bytes(reply.begin(), reply.end());
    return fecReportIn(bytes);
}

TEST(InterfaceMargin, DecodesTheKernelsFecReply)
{
    // The histogram is newer than these headers: attribute 5, with 2 low, 3 high and 4 the count.
    const auto bin = [](std::uint32_t low, std::uint32_t high, auto count) {
        return nested(5 | NLA_F_NESTED,
                      nested(2, laidOut(low)) + nested(3, laidOut(high)) + nested(4, laidOut(count)));
    };
    const std::string body =
        laidOut(genlmsghdr{ETHTOOL_MSG_FEC_GET_REPLY, 1}) +
        nested(ETHTOOL_A_FEC_ACTIVE, laidOut(std::uint32_t{ETHTOOL_LINK_MODE_FEC_RS_BIT})) +
        nested(ETHTOOL_A_FEC_STATS | NLA_F_NESTED,
               nested(ETHTOOL_A_FEC_STAT_PAD, "") + nested(ETHTOOL_A_FEC_STAT_CORRECTED, laidOut(40ULL)) +
                   nested(ETHTOOL_A_FEC_STAT_UNCORR, "") +
                   nested(ETHTOOL_A_FEC_STAT_CORR_BITS, laidOut(5'000'000'007ULL, 7ULL, 5'000'000'000ULL)) +
                   bin(0, 0, 6'000'000'000ULL) + bin(8, 15, 3U));
    const std::string reply =
        laidOut(nlmsghdr{static_cast<std::uint32_t>(NLMSG_HDRLEN + body.size()), 21}) + body;

    const FecReport report = decoded(reply).value();
    EXPECT_EQ(report.mode, "rs");
    EXPECT_EQ(report.counters, (Readings{{"fec_corrected_blocks", {40}},
                                         {"rx_corrected_bits", {5'000'000'007}},
                                         {"rx_lane_0", {7}},
                                         {"rx_lane_1", {5'000'000'000}},
                                         {"fec_bin_0", {6'000'000'000}},
                                         {"fec_bin_8", {3}}}));
    for (std::size_t length = 0; length < reply.size(); ++length)
        EXPECT_FALSE(decoded(reply.substr(0, length))) << length;
}

TEST(InterfaceMargin, KeepsOnlyWhatTheLinkCounts)
{
    DriverStatistics statistics{{"rx_corrected_bits_phy", 9}, {"rx_bits_phy", 0},
                                {"rx_err_lane_0_phy", 0},     {"rx_err_lane_1_phy", 9},
                                {"rx_err_lane_2_phy", 0},     {"rx_packets", 5}};
    const Readings expected{{"rx_corrected_bits", {9}}, {"rx_lane_0", {0}}, {"rx_lane_1", {9}}};
    EXPECT_EQ(marginIn(statistics, {}, Fabric::InfiniBand, {2, 50'000}), expected);
    EXPECT_EQ(marginIn(statistics, {"rs"}, Fabric::Ethernet, {1, 100'000}), expected);
    EXPECT_EQ(marginIn(statistics, {"off"}, Fabric::Ethernet, {1, 100'000}), Readings());
    statistics["rx_corrected_bits_phy"] = 0;
    EXPECT_EQ(marginIn(statistics, {}, Fabric::InfiniBand, {2, 50'000}), Readings());
}

/// Runs itself again on a node of the lab. veth has statistics but no FEC, so the kernel must say just that.
TEST(InterfaceMargin, AsksTheRealKernel)
{
    if (!std::getenv("ON_VETH_NODE")) {
        const auto ran = test::VethLab().run(
            "node01", "ON_VETH_NODE=1 '" + std::filesystem::read_symlink("/proc/self/exe").string() +
                          "' --gtest_filter=InterfaceMargin.AsksTheRealKernel");
        EXPECT_THAT(ran.out, testing::HasSubstr("PASSED  ] 1 test"));
        return;
    }
    const DriverStatistics statistics = driverStatistics("fab0");
    const std::string printed = test::outputOf(test::run({"/usr/sbin/ethtool", "-S", "fab0"}));
    EXPECT_EQ(std::ssize(statistics) + 1, std::ranges::count(printed, '\n'));
    EXPECT_THAT(printed,
                testing::HasSubstr(" peer_ifindex: " + std::to_string(statistics.at("peer_ifindex")) + "\n"));
    EXPECT_TRUE(askForFec("fab0") == tl::make_unexpected(EOPNOTSUPP));
    EXPECT_TRUE(askForFec("absent0") == tl::make_unexpected(ENODEV));
    EXPECT_TRUE(driverStatistics("absent0").empty());
}

} // namespace
} // namespace lt::probe
