#include "labs/ibsim_lab.h"
#include "support/observer.h"

#include <csignal>

namespace lt::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr LinkRate hdr{4, 50'000};
const Endpoint leaf1Port2{"leaf1", "", 2, true, "0x0002c90300b10000", 2};

class IbsimRack : public testing::Test {
protected:
    NodeAccess access(const std::string& peer = "") const
    {
        return {"node02", peer, lab.sshConfig(), builtProbe};
    }

    void plant(const std::string& port, int symbolErrors) const
    {
        lab.console(
            {"PerformanceSet " + port + " PortCounters.SymbolErrorCounter=" + std::to_string(symbolErrors)});
    }

    fs::path cache() const { return lab.dir() / "node02/home/.cache/linktriage"; }
    fs::path installedProbe() const { return fs::directory_iterator(cache())->path() / "linktriage-probe"; }

    IbsimLab lab;
};

TEST_F(IbsimRack, ListsThePortWithBothEndsTotals)
{
    plant(R"("node02"[1])", 11);
    plant(R"("leaf1"[2])", 70'000);
    lab.console({R"(PerformanceSet "leaf1"[2] PortCountersExtended.PortRcvData=5000000000000)"});
    Observer seen(access());
    ASSERT_TRUE(seen.until([&] { return !seen.ports.empty(); }));

    ASSERT_EQ(seen.ports.size(), 1);
    const auto& port = seen.ports[0];
    EXPECT_EQ(endpointText(port.endpoint), "node02 ibsim0 port 1");
    EXPECT_EQ(port.endpoint.guid, "0x0002c90300c20000");
    EXPECT_EQ(port.link, (LinkState{PortState::Active, hdr, leaf1Port2}));
    EXPECT_EQ(port.totals[End::Near].at("symbol_error"), (Reading{11, 16}));
    EXPECT_TRUE(port.totals[End::Far].at("symbol_error").saturated());
    EXPECT_GE(port.totals[End::Far].at("port_rcv_data").value, 5'000'000'000'000);
}

TEST_F(IbsimRack, DescribesAHealthyLinkAndSeesErrorsAtEachEnd)
{
    Observer seen(access());
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    const auto first = seen.descriptions.front();
    EXPECT_EQ(first.link.rate, hdr);
    EXPECT_EQ(first.expectedRate, hdr);
    EXPECT_THAT(first.rateLimitedAt, IsEmpty());
    ASSERT_EQ(first.switchPorts.size(), 8);
    EXPECT_EQ(first.switchPorts[0],
              (SwitchPort{1, false, "node01", true, hdr, std::string(IbsimLab::node01)}));
    EXPECT_EQ(first.switchPorts[2], (SwitchPort{3, true}));
    EXPECT_EQ(first.switchPorts[7],
              (SwitchPort{8, false, "spine1", false, hdr, std::string(IbsimLab::spine1)}));
    EXPECT_TRUE(first.can(Measure::NearCounters) && first.can(Measure::FarCounters));
    EXPECT_FALSE(first.can(Measure::Witness) || first.can(Measure::Traffic));
    EXPECT_THAT(seen.detail(Measure::Traffic), HasSubstr("No peer"));

    plant(R"("leaf1"[2])", 40);
    ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, "symbol_error") == 40; }));
    EXPECT_EQ(seen.value(End::Near, "symbol_error"), 0);
    plant(R"("node02"[1])", 7);
    ASSERT_TRUE(seen.until([&] { return seen.value(End::Near, "symbol_error") == 7; }));
}

TEST_F(IbsimRack, ReadsOnAfterTheSwitchHasLostItsLid)
{
    plant(R"("leaf1"[2])", 100);
    Observer seen(access());
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, "symbol_error") == 100; }));
    // Queries to either go unanswered until the subnet manager has put that right.
    lab.console({R"(Baselid "leaf2"[0] 2)", R"(Baselid "leaf1"[0] 3)"});
    plant(R"("leaf1"[2])", 101);
    EXPECT_TRUE(seen.until([&] { return seen.value(End::Far, "symbol_error") == 101; }));
}

TEST_F(IbsimRack, FollowsAPullAndAMoveWithoutMixingUpPorts)
{
    plant(R"("leaf1"[2])", 100);
    plant(R"("leaf1"[5])", 200);
    plant(R"("leaf2"[5])", 300);
    for (const auto* peer : {"", "node01"}) {
        SCOPED_TRACE(peer);
        Observer seen(access(peer));
        ASSERT_TRUE(seen.watch({"ibsim0"}));
        ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, "symbol_error") == 100; }));
        lab.console({R"(Unlink "node02"[1])"});
        ASSERT_TRUE(seen.until([&] { return seen.link() == LinkState{PortState::Down}; }));

        lab.console({R"(Link "node02"[1] "leaf1"[5])"});
        ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, "symbol_error") == 200; }));
        // This move is over between two samples.
        lab.console({R"(Unlink "node02"[1])", R"(Link "node02"[1] "leaf2"[5])"});
        ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, "symbol_error") == 300; }));
        ASSERT_TRUE(seen.until([&] {
            const auto ports = seen.description().switchPorts;
            return ports.size() == 8 && ports[0].neighbour == "node03" && ports[4].neighbour == "node02";
        }));
        EXPECT_EQ(endpointText(seen.description().link.farEnd.value_or(Endpoint())), "leaf2 port 5");

        std::map<std::string, std::uint64_t> valueByOrigin;
        for (const auto& [reading, origin] : seen.counters[End::Far]["symbol_error"]) {
            if (reading.value) {
                EXPECT_EQ(valueByOrigin.emplace(origin, *reading.value).first->second, reading.value)
                    << origin;
            }
        }
        lab.console({R"(Unlink "node02"[1])", R"(Link "node02"[1] "leaf1"[2])"});
    }
}

TEST_F(IbsimRack, AWitnessReadsTheSwitchPortWhileTheCableIsOut)
{
    Observer seen(access("node03"));
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    EXPECT_TRUE(seen.descriptions.front().can(Measure::Witness));
    EXPECT_THAT(seen.detail(Measure::Witness), HasSubstr("node03 ibsim0 port 1"));
    EXPECT_FALSE(seen.descriptions.front().can(Measure::Traffic));
    EXPECT_THAT(seen.detail(Measure::Traffic), HasSubstr("libibverbs"));

    lab.console({R"(Unlink "node02"[1])"});
    ASSERT_TRUE(seen.until([&] { return seen.link().state == PortState::Down; }));
    plant(R"("leaf1"[2])", 9);
    ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, "symbol_error") == 9; }));
    const auto origin = seen.last(End::Far, "symbol_error").origin;

    lab.console({R"(ReLink "node02"[1])", R"(Unlink "node03"[1])"});
    plant(R"("leaf1"[2])", 10);
    ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, "symbol_error") == 10; }));
    EXPECT_EQ(seen.last(End::Far, "symbol_error").origin, origin) << "the same counter by another path";
    EXPECT_THAT(origin, Not(HasSubstr(contentOf("/proc/sys/kernel/random/boot_id").substr(0, 36))));
    ASSERT_TRUE(seen.until([&] { return !seen.description().can(Measure::Witness); }));

    lab.console({R"(ReLink "node03"[1])"});
    ASSERT_TRUE(seen.until([&] { return seen.description().can(Measure::Witness); }));
}

TEST_F(IbsimRack, ALinkThatIsDownFromTheStartIsReadWhereItWasLastSeen)
{
    lab.console({R"(Unlink "node02"[1])"});
    plant(R"("leaf1"[2])", 9);
    Observer seen(access("node01"));
    auto renumbered = leaf1Port2;
    renumbered.lid = 3;
    ASSERT_TRUE(seen.watch({.device = "ibsim0", .lastFarEnd = renumbered}));
    ASSERT_TRUE(seen.untilSamples(5));
    EXPECT_EQ(seen.description().link, LinkState{PortState::Down});
    EXPECT_FALSE(seen.description().can(Measure::Witness));
    EXPECT_THAT(seen.counters[End::Far], IsEmpty()) << "LID 3 is another switch";

    ASSERT_TRUE(seen.watch({.device = "ibsim0", .lastFarEnd = leaf1Port2}));
    EXPECT_TRUE(seen.descriptions.front().can(Measure::Witness));
    ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, "symbol_error") == 9; }));
    ASSERT_TRUE(seen.until([&] { return seen.description().switchPorts.size() == 8; }));
}

TEST_F(IbsimRack, ALinkSetTo1xIsBelowItsExpectedRate)
{
    Observer seen(access());
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    lab.setWidthOfNode02(1);
    ASSERT_TRUE(seen.until([&] { return seen.description().rateLimitedAt.size() == 2; }));
    EXPECT_EQ(seen.description().link.rate, (LinkRate{1, 50'000}));
    EXPECT_EQ(seen.description().expectedRate, hdr);
}

TEST_F(IbsimRack, KeepsSamplingALossyLink)
{
    lab.console({R"(Error "leaf1"[2] 30)"});
    Observer seen(access());
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    ASSERT_TRUE(seen.untilSamples(20));
    ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, "port_rcv_errors") > 20; }));
    EXPECT_THAT(seen.losses, IsEmpty());
}

TEST_F(IbsimRack, TheFarEndMayBeAnotherAdapter)
{
    Observer seen(access());
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    lab.console({R"(Unlink "node02"[1])", R"(Unlink "node01"[1])", R"(Link "node02"[1] "node01"[1])"});
    ASSERT_TRUE(
        seen.until([&] { return seen.description().link.farEnd.value_or(Endpoint()).node == "node01"; }));
    EXPECT_FALSE(seen.description().link.farEnd->isSwitch);
    EXPECT_EQ(seen.description().link.state, PortState::Training) << "no subnet manager is on this cable";
    EXPECT_THAT(seen.description().switchPorts, IsEmpty());
}

TEST_F(IbsimRack, ResumesAfterTheProbeIsKilledOrFreezes)
{
    Observer seen(access());
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    for (const int signal : {SIGKILL, SIGSTOP}) {
        const auto running = lab.probesOn("node02");
        ASSERT_EQ(running.size(), 1);
        seen.losses.clear();
        ::kill(running[0], signal);
        ASSERT_TRUE(seen.until([&] { return !seen.losses.empty(); }));
        EXPECT_THAT(seen.losses[0].cause,
                    HasSubstr(signal == SIGKILL ? "the probe ended" : "has not answered"));
        plant(R"("leaf1"[2])", signal);
        ASSERT_TRUE(seen.until([&] { return seen.value(End::Far, "symbol_error") == signal; }));
    }
}

TEST_F(IbsimRack, UploadsOnceToAPrivatePlaceAndLeavesNothingRunning)
{
    const auto uploads = [&] {
        Observer seen(access("node01"));
        EXPECT_TRUE(seen.watch({"ibsim0"}));
        EXPECT_EQ(lab.probesOn("node02").size(), 1);
        return std::count(seen.progress.begin(), seen.progress.end(), "Uploading the probe to node02");
    };
    EXPECT_EQ(uploads(), 1);
    EXPECT_EQ(fs::status(installedProbe().parent_path()).permissions(), fs::perms::owner_all);
    EXPECT_THAT(run({"sha256sum", builtProbe}).out, HasSubstr(installedProbe().parent_path().filename()));
    const auto exited = [&] {
        return eventually([&] { return lab.probesOn("node01").empty() && lab.probesOn("node02").empty(); });
    };
    EXPECT_TRUE(exited());
    EXPECT_EQ(uploads(), 0);

    ASSERT_TRUE(exited());
    fs::resize_file(installedProbe(), 1000);
    EXPECT_EQ(uploads(), 1);
    ASSERT_TRUE(exited());
    EXPECT_THAT(lab.console({"Attached"}), Not(HasSubstr("node0"))) << "a killed probe keeps its slot";
}

TEST_F(IbsimRack, APeerThatIsTheNodeItselfOrCantRunTheProbeIsOnlyExplained)
{
    ASSERT_TRUE(writeFileAtomically(lab.dir() / "node03/home/.cache", "a file"));
    for (const auto& [peer, why] :
         {std::pair("node02", "is the node itself"), {"node03", "can't store the probe"}}) {
        Observer seen(access(peer));
        ASSERT_TRUE(seen.watch({"ibsim0"}));
        EXPECT_FALSE(seen.descriptions.front().can(Measure::Witness));
        EXPECT_THAT(seen.detail(Measure::Traffic), HasSubstr(why));
    }
}

TEST_F(IbsimRack, UsesTheNodesToolsWhereTheProbeCantRunAndSaysWhy)
{
    const ScratchDir scratch;
    auto foreign = contentOf(builtProbe);
    foreign[18] = 21; // e_machine
    plant(R"("leaf1"[2])", 11);
    for (const auto& [probe, why] :
         {std::pair(scratch / "missing", "missing"),
          {scratch.write("text", "text"), "not a 64-bit Linux program"},
          {scratch.write("cut", contentOf(builtProbe).substr(0, 1000)), "the probe doesn't start"},
          {scratch.write("foreign", foreign), "built for ppc64le"}}) {
        Observer seen({"node02", "", lab.sshConfig(), probe});
        ASSERT_TRUE(seen.watch({"ibsim0"}));
        EXPECT_THAT(seen.detail(Measure::NearCounters), HasSubstr(why));
        EXPECT_EQ(seen.link(), (LinkState{PortState::Active, hdr, leaf1Port2}));
        EXPECT_EQ(seen.value(End::Far, "symbol_error"), 11);
    }
}

TEST_F(IbsimRack, TheToolsDescribeTheSwitchAsTheProbeDoes)
{
    Observer byProbe(access());
    Observer byTools({.host = "node02", .sshConfig = lab.sshConfig(), .useProbe = false});
    ASSERT_TRUE(byProbe.watch({"ibsim0"}));
    ASSERT_TRUE(byTools.watch({"ibsim0"}));
    EXPECT_EQ(byTools.description().switchPorts.size(), 8);
    EXPECT_EQ(byTools.description().switchPorts, byProbe.description().switchPorts);
    EXPECT_EQ(byTools.description().expectedRate, hdr);
    EXPECT_TRUE(byTools.description().nearEnd.samePortAs(byProbe.description().nearEnd));
}

TEST_F(IbsimRack, FailsWithTheCauseAndTheRemedy)
{
    const auto problem = Observer(access("nobody-here@node01")).awaitFailure();
    EXPECT_THAT(problem.cause, HasSubstr("node01"));
    EXPECT_THAT(problem.remedy, Not(IsEmpty()));

    Observer seen(access());
    seen.rack->watch({"mlx5_9"});
    EXPECT_THAT(seen.awaitFailure().cause, HasSubstr("no port mlx5_9:1"));
}

TEST_F(IbsimRack, AsksBeforeTrustingAHostAndClosesWithTheQuestionOpen)
{
    const ScratchDir scratch;
    const auto config =
        scratch.write("config", "BatchMode no\nStrictHostKeyChecking ask\nUserKnownHostsFile " +
                                    (scratch / "known").string() + "\n" + contentOf(lab.sshConfig()));
    Observer seen({"node02", "node01", config, builtProbe});
    ASSERT_TRUE(seen.until([&] { return seen.questions.size() == 1; }));
    EXPECT_EQ(seen.questions[0].kind, news::LoginQuestion::Kind::TrustHostKey);
    seen.rack->answerLogin("any text");
    ASSERT_TRUE(seen.until([&] { return seen.questions.size() == 2; }));
    EXPECT_THAT(seen.questions[1].host, HasSubstr("node01"));
    EXPECT_THAT(seen.ports, IsEmpty());
}

} // namespace
} // namespace lt::test
