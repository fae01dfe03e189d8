#include "labs/rxe_lab.h"
#include "support/observer.h"
#include "support/sweeping.h"

namespace lt::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// Waits for several readings of the loss, and expects every one since the call to be zero.
void expectNoLoss(Observer& seen, std::string_view name)
{
    seen.counters = {};
    const auto known = [&](End end) {
        std::vector<std::uint64_t> values;
        for (const auto& each : seen.counters[end][std::string(name)])
            if (each.reading.value)
                values.push_back(*each.reading.value);
        return values;
    };
    ASSERT_TRUE(seen.until([&] { return known(End::Far).size() >= 4; }));
    for (const End end : valuesOf<End>())
        EXPECT_THAT(known(end), testing::Each(0));
}

/// Damages frames, then stops each probe in turn, while a sweep runs on guests with one CPU.
void expectSweepTellsLossFromStalls(const RxeLab& lab)
{
    const auto sweep = sweepIn(lab, {.sizes = {64}, .seconds = Seconds(600), .thresholds = {100ms}});
    awaitSeconds(*sweep, 1);
    EXPECT_EQ(sweep->result().transport, SweepTransport::Verbs);

    // A busy machine adds real stalls, but none as long as the long waits for a retransmission.
    lab.corrupt(3, "node02");
    const auto longCauses = [&] { return causesOver(sweep->result(), 250ms); };
    awaitSweep(*sweep, [&] { return longCauses().size() >= 10; });
    lab.heal();
    awaitSeconds(*sweep, 2);
    expectNearlyAll(longCauses(), OutlierCause::PathLoss);

    // Longer than the time-out, so that healthy retransmissions fall into each stall.
    for (const auto& [node, cause] :
         {std::pair{"node01", OutlierCause::Host}, {"node02", OutlierCause::PeerHost}}) {
        const auto since = sweep->result().seconds.back().at;
        const auto planted = [&] { return causesOver(sweep->result(), 690ms, since); };
        for (int round = 0; round < 5 && planted().size() < 2; ++round) {
            ASSERT_EQ(lab.run(node, "p=$(pidof linktriage-probe); for i in 1 2 3; do "
                                    "kill -STOP $p; sleep 0.7; kill -CONT $p; sleep 0.1; done")
                          .status,
                      0);
            awaitSeconds(*sweep, 1);
        }
        awaitSeconds(*sweep, 1);
        EXPECT_THAT(planted(), testing::AllOf(testing::SizeIs(testing::Ge(2)), testing::Each(cause))) << node;
    }
}

// One test, since booting the lab takes longer than all the rest.
TEST(RxeRack, CountsLossAndOutliersOnRealQueuePairsAndSurvivesAPull)
{
    const RxeLab lab;
    Observer seen({"node01", "tech@node02", lab.sshConfig(), builtProbe});
    WatchRequest request{.device = "rxe0", .latencyThresholds = {100us, 50ms}};
    ASSERT_TRUE(seen.watch(request));
    EXPECT_EQ(seen.description().fabric, Fabric::Ethernet);
    EXPECT_EQ(seen.link(), LinkState{PortState::Active});
    ASSERT_TRUE(seen.descriptions.front().can(Measure::Traffic)) << seen.detail(Measure::Traffic);
    EXPECT_FALSE(seen.description().can(Measure::FarCounters));
    EXPECT_THAT(seen.detail(Measure::FarCounters), HasSubstr("unmeasured"));

    seen.rack->setTraffic(true);
    ASSERT_TRUE(seen.until([&] { return !seen.latencies.empty(); }));
    EXPECT_EQ(seen.counters[End::Near]["path_lost_packets"].at(0).reading.value, std::nullopt);
    expectNoLoss(seen, counter::lostOnPath);
    EXPECT_FALSE(seen.counters[End::Near].contains(counter::lostOnLink));

    request.backToBack = true;
    ASSERT_TRUE(seen.watch(request));
    EXPECT_TRUE(seen.descriptions.front().can(Measure::FarCounters));
    EXPECT_EQ(endpointText(seen.link().farEnd.value_or(Endpoint())), "node02 rxe0 port 1");
    expectNoLoss(seen, counter::lostOnLink);
    const auto roundTrips = combined(seen.latencies).count;
    EXPECT_GE(lab.framesTo("node02").seen, roundTrips) << "the messages must cross the cable";
    EXPECT_GT(seen.value(End::Far, counter::packetsIn), 0);

    EXPECT_GT(combined(seen.latencies, false).count, 0);
    EXPECT_GT(combined(seen.latencies, true).loadBytes, 0) << "the port's counters must confirm the load";
    EXPECT_GE(lab.framesTo("node02").seen, roundTrips + combined(seen.latencies).loadBytes / 1024);

    // The loss is exactly what the cable did, at the receiving end alone.
    const auto firstRun = seen.last(End::Far, counter::lostOnLink).origin;
    seen.latencies.clear();
    lab.corrupt(3, "node02");
    ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, counter::lostOnLink) >= 15; }));
    lab.heal();
    const auto corrupted = lab.framesTo("node02").corrupted;
    ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, counter::lostOnLink) >= corrupted; }));
    EXPECT_EQ(seen.value(End::Far, counter::lostOnLink), corrupted);
    EXPECT_EQ(seen.value(End::Near, counter::lostOnLink), 0);
    EXPECT_GT(combined(seen.latencies).over.at(1).count, 0);
    EXPECT_GT(combined(seen.latencies).outliers.at(0).roundTrip, 50ms);
    EXPECT_EQ(combined(seen.latencies).corruptMessages, 0);

    const auto drops = seen.value(End::Near, "link_downed").value();
    lab.pull();
    ASSERT_TRUE(seen.until([&] {
        return seen.link() == LinkState{PortState::Down} && !seen.value(End::Far, counter::lostOnLink);
    }));
    lab.plug();
    expectNoLoss(seen, counter::lostOnLink);
    EXPECT_NE(seen.last(End::Far, counter::lostOnLink).origin, firstRun);
    EXPECT_EQ(seen.value(End::Near, "link_downed"), drops + 1);

    seen.rack.reset();
    const auto sizes = finished(*sweepIn(lab, {.sizes = {0, 1, 8193, 65536}, .iterations = 5}));
    ASSERT_EQ(sizes.rows.size(), 4);
    EXPECT_EQ(sizes.overall().count, 20);
    EXPECT_EQ(sizes.overall().corruptMessages, 0);
    expectSweepTellsLossFromStalls(lab);

    ASSERT_EQ(lab.run("node01", "mount -t tmpfs -o noexec none ~/.cache").status, 0);
    Observer noexec({"node01", "", lab.sshConfig(), builtProbe});
    ASSERT_TRUE(noexec.watch({"fab0"}));
    EXPECT_EQ(noexec.ports.size(), 1) << "mgmt0 carries the login";
    EXPECT_THAT(noexec.detail(Measure::NearCounters), HasSubstr("noexec"));
}

} // namespace
} // namespace lt::test
