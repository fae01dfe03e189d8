#include "diagnosis/port_ranking.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

TEST(PortRanking, PutsErrorsBeforeQuietAndUncabledPorts)
{
    const auto port = [](const char* device, PortState state, const char* counterName, std::uint64_t total) {
        return PortSummary{{.device = device},
                           Fabric::InfiniBand,
                           {state, LinkRate{4, 50'000}},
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

TEST(PortRanking, TwoLanesAreSuspectOnlyWhereMoreAreExpected)
{
    const auto isSuspect = [](std::optional<int> expectedLanes, const char* model) {
        const PortSummary wide{{.device = "mlx5_0", .identity = {.partNumber = "HDR"}},
                               Fabric::InfiniBand,
                               {PortState::Active, LinkRate{4, 50'000}}};
        const PortSummary half{.endpoint = {.device = "mlx5_1", .identity = {.partNumber = model}},
                               .link = {PortState::Active, LinkRate{2, 50'000}},
                               .expectedLanes = expectedLanes};
        return rankPorts({wide, half}).front().suspect;
    };
    EXPECT_FALSE(isSuspect(2, "HDR"));
    EXPECT_TRUE(isSuspect(4, "HDR100"));
    EXPECT_FALSE(isSuspect(std::nullopt, "HDR100"));
    EXPECT_TRUE(isSuspect(std::nullopt, "HDR"));
}

} // namespace
} // namespace lt::test
