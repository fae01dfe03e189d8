#include "base/json.h"
#include "labs/veth_lab.h"
#include "support/sweeping.h"

#include <csignal>
#include <thread>

namespace lt::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;

Finished latencyCommand(const Lab& lab, const std::vector<std::string>& options)
{
    std::vector<std::string> argv{cli, "latency", "node01", "node02", "-F", lab.sshConfig()};
    argv.insert(argv.end(), options.begin(), options.end());
    return run(argv);
}

/// Stops each probe in turn, for far longer than a busy machine holds a process up.
void expectStallsOnTheRightHost(const VethLab& lab, std::size_t stalls)
{
    constexpr auto stall = 150ms;
    const auto sweep = sweepIn(lab, {.sizes = {64}, .seconds = Seconds(600), .thresholds = {20ms}});
    awaitSeconds(*sweep, 1);
    for (const auto& [node, cause] :
         {std::pair{"node01", OutlierCause::Host}, {"node02", OutlierCause::PeerHost}}) {
        const int probe = lab.probesOn(node).at(0);
        const auto since = sweep->result().seconds.back().at;
        const auto planted = [&] { return causesOver(sweep->result(), stall - 20ms, since); };
        // A stall between two round trips delays neither, so it may take more.
        for (std::size_t tries = 0; tries < 5 * stalls && planted().size() < stalls; ++tries) {
            ::kill(probe, SIGSTOP);
            std::this_thread::sleep_for(stall);
            ::kill(probe, SIGCONT);
            std::this_thread::sleep_for(30ms);
        }
        awaitSeconds(*sweep, 2);
        EXPECT_GE(planted().size(), stalls);
        expectNearlyAll(planted(), cause);
        EXPECT_THAT(planted(), testing::Each(testing::Not(
                                   testing::AnyOf(OutlierCause::PathLoss, OutlierCause::Congestion))));
    }
    std::vector<LatencySummary> seconds;
    for (const auto& second : sweep->result().seconds)
        seconds.push_back(second.latency);
    const auto found = combined(seconds).attribution;
    for (const auto& evidence : {found.host, found.peer}) {
        EXPECT_GE(evidence.suspensions, stalls / 2);
        EXPECT_GE(evidence.longest, stall / 2);
    }
}

TEST(Veth, StallsArePutDownToTheHostThatWasStopped)
{
    expectStallsOnTheRightHost(VethLab(), 20);
}

TEST(Veth, ProbesOnOneCpuSleepAndStillFindTheirStalls)
{
    const auto cpu = std::to_string(allowedCpus().back());
    const VethLab lab(cpu + " " + cpu);
    const auto result = finished(*sweepIn(lab, {.sizes = {64, 4096}, .iterations = 100}));
    EXPECT_THAT(result.warnings, Contains(HasSubstr("share one CPU")));
    expectStallsOnTheRightHost(lab, 5);
}

TEST(Veth, LostFramesArePutDownToThePath)
{
    const VethLab lab;
    const auto sweep = sweepIn(lab, {.sizes = {64}, .seconds = Seconds(600), .thresholds = {20ms}});
    awaitSeconds(*sweep, 1);
    // Frames to a wrong hardware address are dropped on arrival.
    const std::string neighbour = std::string(VethLab::peerAddress) + " dev fab0";
    ASSERT_EQ(lab.run("node01", "PATH=$PATH:/usr/sbin; for i in 1 2 3 4; do ip neigh replace " + neighbour +
                                    " lladdr 02:00:00:00:00:01; sleep 0.15; ip neigh del " + neighbour +
                                    "; sleep 0.5; done")
                  .status,
              0);
    awaitSeconds(*sweep, 2);
    expectNearlyAll(causesOver(sweep->result(), 140ms), OutlierCause::PathLoss);
}

TEST(Veth, TheCommandKeepsTheContract)
{
    const VethLab lab;
    const auto ran = latencyCommand(
        lab, {"--sizes", "0,61,1048576", "--iterations", "50", "--thresholds-us", "0.5,60000000", "--json"});
    ASSERT_EQ(ran.status, 0) << ran.err;
    const auto result = json::parse(ran.out);
    EXPECT_EQ(result["transport"], "tcp");
    EXPECT_EQ(result["path"], "node01 to node02 at 192.168.78.2 through fab0");
    EXPECT_EQ(result["on_tested_port"], true);
    EXPECT_EQ(result["corrupt_messages"], 0);
    ASSERT_EQ(result["rows"].size(), 3);
    EXPECT_EQ(result["rows"][1]["bytes"], 61);
    double longest = 0;
    for (const auto& row : result["rows"]) {
        EXPECT_EQ(row["count"], 50);
        EXPECT_EQ(row["over"], json::parse(R"([{"us":0.5,"count":50},{"us":60000000,"count":0}])"));
        EXPECT_LE(row["min_us"], row["median_us"]);
        EXPECT_LE(row["median_us"], row["p99_us"]);
        EXPECT_LE(row["mean_us"], row["max_us"]);
        longest = std::max(longest, row["max_us"].get<double>());
    }
    EXPECT_EQ(result["outliers"].size(), 150);
    EXPECT_EQ(result["outliers"][0]["us"], longest);

    const auto offPort =
        latencyCommand(lab, {"--device", "fab0", "--peer-address", VethLab::peerManagementAddress, "--sizes",
                             "8", "--iterations", "10"});
    EXPECT_EQ(offPort.status, 0);
    EXPECT_THAT(offPort.out, HasSubstr("at 192.168.79.2 through mgmt0"));
    EXPECT_THAT(offPort.out, HasSubstr("whole round trips"));
    EXPECT_THAT(offPort.err, HasSubstr("uses mgmt0, not node01 fab0"));

    const auto notThePeers = latencyCommand(lab, {"--peer-address", "192.168.78.1"});
    EXPECT_EQ(notThePeers.status, 1);
    EXPECT_THAT(notThePeers.err, HasSubstr("node02: Can't listen on 192.168.78.1"));
    EXPECT_THAT(latencyCommand(lab, {"--transport", "verbs"}).err,
                HasSubstr("node01 has no active InfiniBand"));
    for (const auto* bad : {"--sizes=-1", "--sizes=2000000", "--sizes=x", "--iterations=0", "--seconds=0",
                            "--thresholds-us=0", "--thresholds-us=nan", "--peer-address=node02",
                            "--peer-address=0.0.0.0", "--transport=udp", "--device=a:x"}) {
        const auto refused = latencyCommand(lab, {bad});
        EXPECT_EQ(refused.status, 2) << bad;
        EXPECT_EQ(refused.out, "") << bad;
    }
}

TEST(Veth, ALostProbeFailsTheSweepAndCancellingEndsBoth)
{
    const VethLab lab;
    const SweepRequest endless{.sizes = {64}, .seconds = Seconds(600)};
    auto sweep = sweepIn(lab, endless);
    awaitSeconds(*sweep, 1);
    sweep.reset();
    ASSERT_TRUE(eventually([&] { return lab.probesOn("node01").empty() && lab.probesOn("node02").empty(); }));

    sweep = sweepIn(lab, endless);
    awaitSeconds(*sweep, 1);
    ::kill(lab.probesOn("node02").at(0), SIGKILL);
    EXPECT_THROW(finished(*sweep), std::runtime_error);
    EXPECT_EQ(sweep->poll().state, SweepStatus::State::Failed);
    EXPECT_FALSE(sweep->result().seconds.empty());
}

TEST(Veth, LoginQuestionsWaitForTheCaller)
{
    const VethLab lab;
    std::filesystem::remove(lab.dir() / "known_hosts");
    const auto sweep = sweepIn(lab, {.sizes = {0}, .iterations = 1});
    std::vector<std::string> asked;
    for (auto status = sweep->poll(); status.state == SweepStatus::State::Running; status = sweep->poll()) {
        if (status.question) {
            asked.push_back(status.question->host);
            sweep->answerLogin("trusted");
        }
        std::this_thread::sleep_for(20ms);
    }
    EXPECT_EQ(sweep->result().rows.size(), 1);
    EXPECT_THAT(asked, testing::ElementsAre("node01", "node02"));
}

} // namespace
} // namespace lt::test
