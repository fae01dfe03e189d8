#include "labs/rxe_lab.h"
#include "observer.h"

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
    EXPECT_GE(lab.status().toNode02.seen, roundTrips) << "the messages must cross the cable";
    EXPECT_GT(seen.value(End::Far, counter::packetsIn), 0);

    // The loss is exactly what the cable did, at the receiving end alone.
    const auto firstRun = seen.last(End::Far, counter::lostOnLink).origin;
    seen.latencies.clear();
    lab.corrupt(3, "node02");
    ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, counter::lostOnLink) >= 15; }));
    lab.heal();
    const auto corrupted = lab.status().toNode02.corrupted;
    ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, counter::lostOnLink) >= corrupted; }));
    EXPECT_EQ(seen.value(End::Far, counter::lostOnLink), corrupted);
    EXPECT_EQ(seen.value(End::Near, counter::lostOnLink), 0);
    EXPECT_GT(combined(seen.latencies).over.at(1).count, 0);
    EXPECT_GT(combined(seen.latencies).outliers.at(0).roundTrip, 50ms);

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
    ASSERT_EQ(lab.run("node01", "mount -t tmpfs -o noexec none ~/.cache").status, 0);
    EXPECT_THAT(Observer({"node01", "", lab.sshConfig(), builtProbe}).awaitFailure().cause,
                HasSubstr("noexec"));
}

} // namespace
} // namespace lt::test
