#include "latency/sweep_formats.h"
#include "latency/sweep_plan.h"

#include <gmock/gmock.h>

namespace lt {
namespace {

using namespace std::chrono_literals;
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

LatencySummary peerStalls(std::uint64_t stalls, std::optional<Nanoseconds> period)
{
    LatencySummary second{.count = 1000};
    second.attribution.outliers[OutlierCause::PeerHost] = stalls;
    second.attribution.peer = {.longest = 2ms, .period = period, .preemptions = stalls};
    return second;
}

TEST(Explaining, NamesTheHostItsRhythmAndWhatToTry)
{
    auto all = combined({peerStalls(30, 10ms), peerStalls(20, 10ms), peerStalls(4, {})});
    all.attribution.outliers[OutlierCause::Unexplained] = 3;
    const auto words = explain(all.attribution, "node01", "node02");
    EXPECT_EQ(words.headline,
              "54 of 57 outliers were stalls on node02, about every 10 ms; the link is not the cause.");
    EXPECT_THAT(words.evidence.at(0), HasSubstr("54 preemptions"));
    EXPECT_THAT(words.advice.at(0), HasSubstr("what else runs on node02"));
    EXPECT_FALSE(combined({peerStalls(6, 10ms), peerStalls(40, {})}).attribution.peer.period);

    const SweepResult offPort{.host = "node01", .peer = "node02", .onTestedPort = false, .rows = {{64, all}}};
    EXPECT_THAT(sweepText(offPort), HasSubstr("about every 10 ms.\n"));

    all.attribution.outliers[OutlierCause::PathLoss] = 1;
    EXPECT_THAT(explain(all.attribution, "a", "b").headline,
                testing::EndsWith(", but 1 was loss on the path."));
}

TEST(Explaining, KeepsLoadApartAndReportsTheFirstDamage)
{
    const Damage shifted{17, 4096, 512, DamageShape::Shifted, 8, true};
    const std::vector<LatencySummary> seconds{
        {.count = 5},
        {.count = 7, .underLoad = true, .corruptMessages = 2, .firstDamage = shifted},
        {.count = 1, .corruptMessages = 1, .firstDamage = Damage()}};
    EXPECT_EQ(combined(seconds, false).count, 6);
    EXPECT_EQ(combined(seconds, true).count, 7);
    const SweepResult result{.host = "node01", .peer = "node02", .rows = {{4096, combined(seconds)}}};
    EXPECT_THAT(sweepText(result),
                HasSubstr("3 messages arrived with wrong data. Message 17 (4,096 bytes) reached "
                          "node02 wrong from offset 512: shifted by 8 bytes."));
    EXPECT_THAT(sweepJson(result), HasSubstr(R"("corrupt_messages":3)"));
}

} // namespace
} // namespace lt
