#include "rack/coordinator.h"
#include "support/observer.h"

namespace lt::test {
namespace {

const std::string linkLocal = "fe80:0000:0000:0000:5054:00ff:fe77:000";
const std::string mappedIpv4 = "0000:0000:0000:0000:0000:ffff:";

protocol::NodePort portOf(Fabric fabric, const std::string& device, std::vector<protocol::Gid> gids)
{
    return {.summary = {{.device = device, .port = 1}, fabric, {PortState::Active}},
            .gids = std::move(gids),
            .canQuery = fabric == Fabric::InfiniBand};
}

protocol::NodePort rocePort(const std::string& device, char host, const std::string& ipv4)
{
    return portOf(Fabric::Ethernet, device,
                  {{0, linkLocal + host, false},
                   {1, linkLocal + host, true},
                   {2, mappedIpv4 + ipv4, false},
                   {3, mappedIpv4 + ipv4, true}});
}

protocol::NodePort infiniBandPort(const std::string& device, char host)
{
    return portOf(Fabric::InfiniBand, device, {{0, linkLocal + host}});
}

TEST(Routes, PreferRoceV2OverIpv4OnTheSameSubnet)
{
    const auto routes = routesToPeer(rocePort("a", '1', "c0a8:4d01"),
                                     {infiniBandPort("ib", '4'), rocePort("elsewhere", '2', "0a00:0002"),
                                      rocePort("here", '3', "c0a8:4d02")},
                                     {});
    ASSERT_EQ(routes.size(), 2);
    EXPECT_EQ(routes[0].peerPort.name().device, "here");
    EXPECT_EQ(routes[0].hostGidIndex, 3);
    EXPECT_EQ(routes[0].peerGidIndex, 3);
}

TEST(Routes, PreferThePortThatReachesTheSwitchAndNeverLoopBack)
{
    const auto host = infiniBandPort("a", '1');
    const auto routes = routesToPeer(host, {host, infiniBandPort("b", '2'), infiniBandPort("c", '3')},
                                     protocol::PortName{"c", 1});
    ASSERT_EQ(routes.size(), 2);
    EXPECT_EQ(routes[0].peerPort.name().device, "c");
}

TEST(Routes, UseAPartitionThatHasAFullMember)
{
    const auto partitionOf = [](protocol::PartitionKeys ours, protocol::PartitionKeys theirs) {
        auto host = infiniBandPort("a", '1');
        auto peer = infiniBandPort("b", '2');
        host.partitionKeys = std::move(ours);
        peer.partitionKeys = std::move(theirs);
        const PeerRoute route = routesToPeer(host, {peer}, {}).at(0);
        const auto opened = openingsOf(host.name(), route, {});
        return route.partition
                   ? std::vector{opened[Side::Host].partitionIndex, opened[Side::Peer].partitionIndex}
                   : std::vector<int>();
    };
    EXPECT_THAT(partitionOf({0xFFFF}, {0x7FFF}), testing::ElementsAre(0, 0));
    EXPECT_THAT(partitionOf({0x7FFF, 0x8010}, {0x7FFF, 0x8020, 0x0010}), testing::ElementsAre(1, 2));
    EXPECT_THAT(partitionOf({0x7FFF, 0x8010}, {0x7FFF, 0x8020}), testing::IsEmpty());
}

TEST(BondedTraffic, IsBuiltAnewUntilItCrossesTheMembersOwnCable)
{
    Outbox outbox;
    TrafficControl traffic(outbox);
    const TrafficPlan plan{.hostPort = {"eth3"}, .route = {rocePort("b", '2', "c0a8:4d02")}, .bonded = true};
    for (const int run : {1, 2}) {
        traffic.keepRunning(plan);
        traffic.onReply(
            Side::Host,
            protocol::Latency{run, {.count = 1, .underLoad = true, .loadBytes = run == 2 ? 1000U : 0U}});
        EXPECT_EQ(traffic.running(), run == 2);
    }
    EXPECT_EQ(outbox.news.size(), 1) << "a second on another cable is no evidence";
}

/// Orders of events that no lab produces on demand.
class Coordinating : public testing::Test {
protected:
    void startWatching()
    {
        coordinator.onProbeStarted(Side::Host, {"boot 1", {infiniBandPort("mlx4_0", '1')}});
        coordinator.onProbeStarted(Side::Peer, {"boot 2", {infiniBandPort("mlx5_0", '2')}});
        coordinator.watch({"mlx4_0"});
        sample({PortState::Active, {}, leafPort(2)});
        coordinator.onReply(Side::Host, protocol::Described{1, {.link = {PortState::Active}}});
        witness(2, 0);
        sample({PortState::Active, {}, leafPort(2)});
    }

    static Endpoint leafPort(int number) { return {"leaf1", "", number, true, "0x0002c90300b10000", 2}; }

    void sample(const LinkState& link) { coordinator.onReply(Side::Host, protocol::Sample{1, link}); }

    void witness(int port, std::uint64_t errors)
    {
        coordinator.onReply(Side::Peer, protocol::Witnessed{leafPort(port),
                                                            protocol::PortName{"mlx5_0", 1},
                                                            {"witness", {{"symbol_error", {errors, 16}}}}});
    }

    Heard heard() const
    {
        Heard all;
        for (const auto& item : outbox.news)
            all.add(item);
        return all;
    }

    template <class Request>
    std::vector<Request> asked(Side side) const
    {
        std::vector<Request> found;
        for (const auto& request : outbox.requests[side])
            if (const auto* match = std::get_if<Request>(&request))
                found.push_back(*match);
        return found;
    }

    Outbox outbox{Instant(std::chrono::hours(1))};
    Coordinator coordinator{outbox, {{"root@node02", "node01"}}};
};

TEST_F(Coordinating, AWitnessCountsOnlyWhileItsPortIsKnownToBeTheFarEnd)
{
    startWatching();
    sample({PortState::Active});
    witness(2, 1);
    EXPECT_EQ(heard().value(End::Far, "symbol_error"), 1) << "a lost query moves no cable";

    sample({PortState::Down});
    witness(2, 2);
    sample({PortState::Active});
    witness(2, 3);
    sample({PortState::Active, {}, leafPort(5)});
    witness(2, 4);
    EXPECT_EQ(heard().value(End::Far, "symbol_error"), 2);
    witness(5, 5);
    EXPECT_EQ(heard().value(End::Far, "symbol_error"), 5);
}

TEST_F(Coordinating, TrafficThatKeepsFailingIsExplainedAndStillRetried)
{
    startWatching();
    coordinator.setTraffic(true);
    for (int run = 1; run <= 3; ++run) {
        EXPECT_TRUE(heard().description().can(Measure::Traffic));
        coordinator.onReply(Side::Peer, protocol::TrafficEnded{run - 1, "An old run."});
        sample({PortState::Active, {}, leafPort(2)});
        coordinator.onReply(Side::Peer, protocol::TrafficEnded{run, "Can't register memory."});
        outbox.now += Seconds(5);
        sample({PortState::Active, {}, leafPort(2)});
    }
    EXPECT_FALSE(heard().description().can(Measure::Traffic));
    EXPECT_THAT(heard().detail(Measure::Traffic), testing::HasSubstr("Can't register memory."));
    EXPECT_EQ(asked<protocol::OpenTraffic>(Side::Host).size(), 4);
}

TEST_F(Coordinating, FollowsAnAdapterThatComesBackUnderAnotherName)
{
    startWatching();
    coordinator.onProbeLost(Side::Host, {"Gone."});
    coordinator.onProbeLost(Side::Host, {"Gone."});
    coordinator.onProbeStarted(Side::Host, {"boot 3", {infiniBandPort("mlx5_0", '3')}});
    EXPECT_EQ(heard().losses.size(), 1);
    EXPECT_EQ(asked<protocol::Watch>(Side::Host).back().port, (protocol::PortName{"mlx5_0", 1}));
    EXPECT_EQ(asked<protocol::Witness>(Side::Peer).back().target, leafPort(2));
}

} // namespace
} // namespace lt::test
