#include "latency/sweep_plan.h"

#include <gmock/gmock.h>

namespace lt {
namespace {

using testing::HasSubstr;

/// A management network, a container bridge, and a RoCE port with the number's address.
SweepNode roceNode(int number)
{
    const auto last = std::to_string(number);
    protocol::NodePort port{
        .summary = {{.device = "mlx5_0", .port = 1}, Fabric::Ethernet, {PortState::Active}},
        .gids = {{3, "0000:0000:0000:0000:0000:ffff:0a01:000" + last, true},
                 {5, "0000:0000:0000:0000:0000:ffff:0a02:000" + last, true}},
        .interface = "eth2"};
    return {"node0" + last,
            {"boot " + last,
             {port},
             {{"lo", "127.0.0.1", 8},
              {"docker0", "172.17.0.1", 16},
              {"eth0", "10.0.0." + last, 24, 1000, true},
              {"eth2", "10.1.0." + last, 24, 100'000}}}};
}

class Planning : public testing::Test {
protected:
    SweepPlan plan(const SweepRequest& request) const { return planSweep(request, nodes).value(); }

    PerSide<SweepNode> nodes{{roceNode(1), roceNode(2)}};
};

TEST_F(Planning, UsesVerbsOnlyWhereBothNodesHaveThem)
{
    EXPECT_EQ(plan({}).path, "node01 mlx5_0 port 1 to node02 mlx5_0 port 1");
    nodes[Side::Peer].ports.ports[0].verbsProblem = "libibverbs is not installed.";
    EXPECT_EQ(plan({}).peerAddress, "10.1.0.2");
    EXPECT_THAT(plan({}).warnings, testing::ElementsAre(HasSubstr("node02: libibverbs")));
    EXPECT_FALSE(planSweep({.transport = SweepTransport::Verbs}, nodes));
}

TEST_F(Planning, AnExplicitAddressIsAlwaysUsed)
{
    EXPECT_EQ(std::get<protocol::OpenTraffic>(plan({.peerAddress = "10.2.0.2"}).open[Side::Peer]).gidIndex,
              5);
    const auto management = plan({.peerAddress = "10.0.0.2"});
    EXPECT_EQ(std::get<protocol::OpenSocket>(management.open[Side::Peer]).listenOn, "10.0.0.2");
    EXPECT_THAT(routeWarning(management, {"eth0"}).value(), HasSubstr("uses eth0, not node01 mlx5_0 port 1"));
    EXPECT_FALSE(routeWarning(management, {"bond0", "eth2", "eth3"}));
    EXPECT_FALSE(planSweep({.transport = SweepTransport::Verbs, .peerAddress = "10.0.0.2"}, nodes));
}

TEST_F(Planning, WithoutRdmaTakesTheNamedInterfaceOrAvoidsTheManagementNetwork)
{
    for (auto& node : nodes.values)
        node.ports.ports.clear();
    EXPECT_EQ(plan({}).peerAddress, "10.1.0.2");
    EXPECT_EQ(plan({.device = "eth0"}).peerAddress, "10.0.0.2");
    nodes[Side::Peer] = nodes[Side::Host];
    EXPECT_EQ(plan({}).peerAddress, "127.0.0.1");
    EXPECT_THAT(routeWarning(plan({}), {"lo"}).value(), HasSubstr("never leaves the node"));
}

} // namespace
} // namespace lt
