// Links that are read with the nodes' own tools.

#include "casefile/site_settings.h"
#include "diagnosis/other_causes.h"
#include "ibsim_case.h"
#include "link/port_label.h"
#include "stand_in_case.h"
#include "support/observer.h"

#include <csignal>
#include <set>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::vector<std::string> gmTools{"gm_board_info", "gm_counters", "gm_allsize", "site_loopback"};
const std::vector<std::string> omniPathTools{"opainfo", "opasmaquery", "opapmaquery"};

/// Long enough for a sample to see the link down.
constexpr Milliseconds cableOut(1500);

bool comesToAnEnd(const std::filesystem::path& pidFile)
{
    const std::string pid = contentOf(pidFile);
    return eventually([&] { return allEnded(pid); });
}

std::vector<std::string> devicesOf(const NodeAccess& access)
{
    Observer seen(access);
    EXPECT_TRUE(seen.until([&] { return !seen.ports.empty(); }));
    std::vector<std::string> devices;
    devices.reserve(seen.ports.size());
    for (const PortSummary& port : seen.ports)
        devices.push_back(port.endpoint.device);
    return devices;
}

TEST(NoProbe, ABadInfiniBandSwitchPort)
{
    IbsimCase lab({{Unit{Part::SwitchPort}, {End::Far}}});
    EXPECT_EQ(lab.finish({"--no-probe", "--device", "ibsim0"})["parts"], json::Value({"switch_port"}))
        << lab.progress;
    EXPECT_EQ(lab.technician.port(), 3);
    EXPECT_FALSE(std::filesystem::exists(lab.lab.dir() / "node02/home/.cache"));
}

TEST(NoProbe, APortsLabelIsCertainOnlyWhereTheSwitchTellsIt)
{
    const IbsimLab lab;
    const auto describedWith = [&](const std::string& iblinkinfo) {
        writeScript(lab.dir() / "node02/home/bin/iblinkinfo", iblinkinfo);
        Observer seen({.host = "node02", .sshConfig = lab.sshConfig(), .useProbe = false});
        EXPECT_TRUE(seen.watch({"ibsim0"}));
        return seen.description();
    };
    EXPECT_FALSE(labelOf(describedWith("exit 1"), 2).certain);
    const auto director = describedWith(R"(/usr/sbin/iblinkinfo "$@" | sed 's/ 2\[  ] ==/ 2[ 6] ==/')");
    EXPECT_EQ(endpointText(director.link.farEnd.value()), "leaf1 port 6");
}

TEST(NoProbe, ALinkAtOneLaneOnANodeThatCantStoreTheProbe)
{
    IbsimCase lab({{Unit{Part::Cable}, {}, true}});
    ASSERT_TRUE(writeFileAtomically(lab.lab.dir() / "node02/home/.cache", "a file"));
    EXPECT_EQ(lab.finish({"--device", "ibsim0"})["parts"], json::Value({"cable"})) << lab.progress;
    EXPECT_THAT(contentOf(lab.dir / "case"), HasSubstr("can't store the probe"));
}

TEST(NoProbe, OutlastsABannerAHungToolAndAKilledShell)
{
    const StandInCase lab(gmTools);
    lab.dir.write("node01/version", "2.1.0");
    lab.dir.write("linktriage/commands.json",
                  R"({"gm_counters": "echo $$ >$STAND_IN/shell.pid; gm_counters",
                      "mx_info": "sh -c 'echo $$ >$STAND_IN/hung.pid; exec sleep 600' | cat"})");
    writeScript(lab.dir / "bin/sh", "printf 'Welcome'\nexec /bin/sh \"$@\"");
    Observer seen({.host = "node01", .sshConfig = lab.lab.sshConfig(), .useProbe = false});
    ASSERT_TRUE(seen.watch({"gm0"}));
    EXPECT_TRUE(comesToAnEnd(lab.dir / "node01/hung.pid"));
    EXPECT_EQ(seen.description().remapCommand, "") << "GM-2 maps by itself";

    kill(std::stoi(contentOf(lab.dir / "node01/shell.pid")), SIGKILL);
    ASSERT_TRUE(seen.untilSamples(3));
    seen.rack->runTool({"greeting", "echo hello"});
    ASSERT_TRUE(seen.until([&] { return !seen.tools.empty(); }));
    EXPECT_THAT(seen.tools["greeting"].out, testing::EndsWith("hello\n"));
    EXPECT_EQ(seen.questions.size(), 0);
    EXPECT_EQ(countOf("Accepted", contentOf(lab.lab.dir() / "log/node01-sshd.log")), 1)
        << "the login is kept";
}

TEST(Ethernet, ABadCableBetweenTwoNodes)
{
    StandInCase lab({"ethtool"});
    lab.set("node02/faulty", true);
    const auto verdict = lab.finish({"--peer", "node02", "--device", "fab0"}, [&](const Step& step) {
        if (step.kind == StepKind::Confirm)
            return;
        lab.ip("node02", "link set fab0 down");
        std::this_thread::sleep_for(cableOut);
        if (step.unit && step.unit->part == Part::Cable)
            lab.set("node02/faulty", step.unit->original());
        lab.ip("node02", "link set fab0 up");
    });
    EXPECT_EQ(verdict["parts"], json::Value({"cable"})) << lab.progress;
    EXPECT_THAT(lab.progress, Not(HasSubstr("no-traffic")));
}

TEST(Ethernet, AHealthyLinkUnderABridgeToALinuxSwitch)
{
    StandInCase lab({"ethtool", "lldpctl"});
    lab.dir.write("node01/facing", "fab0");
    lab.ip("node01", "address flush dev fab0\nlink add br0 type bridge\nlink set fab0 master br0\n"
                     "address add 192.168.78.1/24 dev br0\nlink set br0 up\n");
    EXPECT_EQ(lab.finish({"--peer", "node02", "--switch", "node02", "--device", "br0"})["verdict"],
              "no_fault")
        << lab.progress;
    EXPECT_THAT(contentOf(lab.dir / "case"),
                AllOf(HasSubstr(R"("label":"fab0")"), HasSubstr(R"("mtu":1500)")));
}

LinkDescription describedWithSwitch(const StandInCase& lab)
{
    Observer seen({.host = "node01",
                   .sshConfig = lab.lab.sshConfig(),
                   .useProbe = false,
                   .linuxSwitch = "node02:fab0"});
    EXPECT_TRUE(seen.watch({"fab0"}));
    return seen.description();
}

TEST(Ethernet, ADeadLinkIsBlamedOnErrorCorrectionOnlyWhereTheSettingsCantAgree)
{
    const StandInCase lab({"ethtool"});
    lab.ip("node02", "link set fab0 down");
    const auto blamed = [&](const char* atNode, const char* atSwitch) {
        lab.dir.write("node01/fec", atNode);
        lab.dir.write("node02/fec", atSwitch);
        return blockingConfiguration(describedWithSwitch(lab)).has_value();
    };
    EXPECT_FALSE(blamed("RS\nNone\n", "RS\nRS\n"));
    EXPECT_FALSE(blamed("RS BaseR\nOff\n", "RS\nRS\n"));
    EXPECT_FALSE(blamed("Auto BaseR\nOff\n", "RS\nRS\n"));
    EXPECT_FALSE(blamed("None\nNone\n", "RS\nRS\n"));
    EXPECT_TRUE(blamed("RS\nNone\n", "Off\nNone\n"));
}

TEST(Ethernet, CorrectedBitsAreHeldToTheLimitOfTheLinksCode)
{
    const StandInCase lab({"ethtool"});
    lab.dir.write("node01/fec", "Auto\nRS\n");
    const Limits limits = builtInSettings().limits;
    LinkDescription link;
    const auto limitAt = [&](const char* speed) {
        lab.dir.write("node01/speed", speed);
        link = describedWithSwitch(lab);
        return limits.errorRateFor(link)->correctedBitErrorRate;
    };
    EXPECT_EQ(limitAt("\tSpeed: 400000Mb/s\n"), 2.4e-4);
    EXPECT_EQ(limitAt("\tSpeed: 100000Mb/s\n\tLanes: 1\n"), 2.4e-4);
    EXPECT_EQ(limitAt("\tSpeed: 100000Mb/s\n\tLanes: 4\n"), 1e-5);
    EXPECT_THAT(link.abilities.front().detail, Not(HasSubstr("lanes")));
    EXPECT_EQ(limitAt("\tSpeed: 100000Mb/s\n"), 1e-5);
    EXPECT_THAT(link.abilities.front().detail, HasSubstr("doesn't tell the link's lanes"));
}

TEST(Ethernet, ACumulusSwitchsErrorsAreCounted)
{
    const StandInCase lab({"ethtool"});
    lab.set("node02/cumulus", true);
    lab.set("node02/faulty", true);
    Observer seen({.host = "node01",
                   .sshConfig = lab.lab.sshConfig(),
                   .useProbe = false,
                   .linuxSwitch = "node02:fab0"});
    ASSERT_TRUE(seen.watch({"fab0"}));
    EXPECT_TRUE(seen.description().can(Measure::FarCounters));
    EXPECT_TRUE(seen.until([&] { return seen.value(End::Far, "rx_crc_errors") > 3; }));
    EXPECT_FALSE(seen.value(End::Far, "port_rcv_errors"));
}

TEST(Ethernet, CountersThatCantMoveClearNothing)
{
    StandInCase lab({});
    EXPECT_EQ(lab.finish({"--peer", "node02", "--device", "fab0"})["verdict"], "inconclusive")
        << lab.progress;
}

TEST(Ethernet, ASwitchPortWithoutALinkIsNotTheFarEnd)
{
    const StandInCase lab({"ethtool"});
    lab.ip("node01", "link set mgmt0 down");
    Observer seen({.host = "node01",
                   .sshConfig = lab.lab.sshConfig(),
                   .useProbe = false,
                   .linuxSwitch = "node02:mgmt0"});
    ASSERT_TRUE(seen.watch({"fab0"}));
    EXPECT_THAT(seen.detail(Measure::FarCounters), HasSubstr("the cable is in another port"));
    EXPECT_TRUE(seen.counters[End::Far].empty());
}

TEST(Ethernet, ListsTheLoginsInterfaceAndVirtualOnesOnlyAsALastResort)
{
    const StandInCase lab({});
    lab.setEnvironment("node01", "SSH_CONNECTION='192.168.79.2 40000 192.168.79.1 22'");
    NodeAccess access{.host = "node01", .sshConfig = lab.lab.sshConfig(), .probe = builtProbe};
    EXPECT_THAT(devicesOf(access), ElementsAre("fab0"));
    lab.ip("node01", "link delete fab0");
    EXPECT_THAT(devicesOf(access), ElementsAre("mgmt0"));

    const StandInCase myrinet({"mx_info", "mx_counters"});
    access.sshConfig = myrinet.lab.sshConfig();
    EXPECT_THAT(devicesOf(access), ElementsAre("mx0"));
    access.device = "fab0";
    EXPECT_THAT(devicesOf(access), ElementsAre("mx0", "fab0"));
}

TEST(Ethernet, APortIsKnownByItsPermanentAddressOrElseItsPresentOne)
{
    const StandInCase lab({"ethtool"});
    lab.ip("node01", "link set fab0 address 02:00:00:00:00:01");
    EXPECT_EQ(describedWithSwitch(lab).nearEnd.mac, "02:00:00:00:00:01");
    lab.dir.write("node01/permanent", "00:00:00:00:00:00");
    EXPECT_EQ(describedWithSwitch(lab).nearEnd.mac, "02:00:00:00:00:01");
    lab.dir.write("node01/permanent", "b8:ce:f6:00:00:07");
    EXPECT_EQ(describedWithSwitch(lab).nearEnd.mac, "b8:ce:f6:00:00:07");
}

struct RoceCase : StandInCase {
    RoceCase() : StandInCase({"ethtool"})
    {
        for (const auto* node : {"node01", "node02"})
            addRdmaDevice(node, "mlx5_0",
                          {{"ports/1/link_layer", "Ethernet"},
                           {"ports/1/gid_attrs/ndevs/0", "fab0"},
                           {"ports/1/hw_counters/out_of_buffer", "4"}});
    }
};

TEST(Roce, TheDefaultReadsTheDriverAndTheSwitchBesideTheProbe)
{
    const RoceCase lab;
    lab.set("node01/miscoded", true);
    lab.set("node01/faulty", true);
    lab.set("node02/faulty", true);
    lab.dir.write("node01/fec", "Auto\nRS\n");
    Observer seen({.host = "node01",
                   .sshConfig = lab.lab.sshConfig(),
                   .probe = builtProbe,
                   .linuxSwitch = "node02:fab0"});
    ASSERT_TRUE(seen.watch({"mlx5_0"}));
    EXPECT_TRUE(seen.ports.front().totals[End::Near].contains("rx_symbol_errors"));
    EXPECT_TRUE(seen.descriptions.front().can(Measure::FarCounters));
    EXPECT_EQ(seen.descriptions.front().config[End::Near].fec, "rs");
    ASSERT_TRUE(seen.until([&] { return seen.counters[End::Near]["rx_symbol_errors"].size() >= 3; }));

    EXPECT_GT(seen.value(End::Near, "rx_symbol_errors"), 0);
    EXPECT_GT(seen.value(End::Far, "rx_crc_errors"), 0);
    EXPECT_EQ(seen.value(End::Near, "out_of_buffer"), 4) << "only the probe reads it";
    for (const auto& [reading, origin] : seen.counters[End::Near]["rx_crc_errors"])
        EXPECT_GT(reading.value, 0) << "the probe's zero from sysfs came between the driver's counts";
}

TEST(Roce, ACableThatShowsOnlyInTheDriversCountersIsNamedByDefault)
{
    RoceCase lab;
    lab.set("node02/miscoded", true);
    const auto verdict = lab.finish({"--peer", "node02"}, [&](const Step& step) {
        if (step.kind == StepKind::Confirm)
            return;
        lab.ip("node02", "link set fab0 down");
        std::this_thread::sleep_for(cableOut);
        if (step.unit && step.unit->part == Part::Cable)
            lab.set("node02/miscoded", step.unit->original());
        lab.ip("node02", "link set fab0 up");
    });
    EXPECT_EQ(verdict["parts"], json::Value({"cable"})) << lab.progress;
    EXPECT_THAT(contentOf(lab.dir / "case"), HasSubstr(R"("device":"mlx5_0")"));
    EXPECT_THAT(lab.progress, Not(HasSubstr("no-traffic"))) << "ping stands in for verbs";
}

TEST(Myrinet, ABadSwitchPortOnGm1)
{
    StandInCase lab(gmTools);
    lab.dir.write("node01/version", "1.6.4");
    lab.set("node01/faulty", true);
    const auto verdict = lab.finish({}, [&](const Step& step) {
        const bool moves = step.unit && step.unit->part == Part::SwitchPort;
        if (moves)
            lab.set("node01/faulty", step.unit->original());
        if (moves || step.id == "remap")
            lab.set("node01/unmapped", moves);
    });
    EXPECT_EQ(verdict["parts"], json::Value({"switch_port"})) << lab.progress;
    EXPECT_THAT(lab.progress, HasSubstr("./mapper ../etc/gm/map_once.args"));
    EXPECT_THAT(verdict["actions"].dump(), HasSubstr("Return the line card"));
    EXPECT_TRUE(comesToAnEnd(lab.dir / "node01/loopback.pid"));
}

TEST(Myrinet, ABadCableOnMx)
{
    StandInCase lab({"mx_info", "mx_counters", "mx_pingpong"});
    lab.set("node01/faulty", true);
    const auto verdict = lab.finish({}, [&](const Step& step) {
        if (!step.physical())
            return;
        lab.set("node01/unplugged", true);
        std::this_thread::sleep_for(cableOut);
        if (step.unit && step.unit->part == Part::Cable)
            lab.set("node01/faulty", step.unit->original());
        lab.set("node01/unplugged", false);
    });
    EXPECT_EQ(verdict["parts"], json::Value({"cable"})) << lab.progress;
    EXPECT_TRUE(comesToAnEnd(lab.dir / "node01/loopback.pid"));
    EXPECT_TRUE(comesToAnEnd(lab.dir / "node01/receiver.pid"));
}

TEST(Myrinet, AHealthyLinkWithTheSitesOwnLoopbackTest)
{
    StandInCase lab({"gm_board_info", "gm_counters", "site_loopback"});
    lab.dir.write("node01/version", "2.1.0");
    lab.dir.write("linktriage/commands.json", R"({"gm_loopbak": "site_loopback $board"})");
    CliSession misspelt(lab.arguments({}));
    EXPECT_EQ(misspelt.process().wait(), 2);
    EXPECT_THAT(misspelt.process().errors(), HasSubstr("gm_loopbak"));

    lab.dir.write("linktriage/commands.json", R"({"gm_loopback": "site_loopback $board"})");
    EXPECT_EQ(lab.finish({})["verdict"], "no_fault") << lab.progress;
}

TEST(Myrinet, ALoopbackTestThatSendsNothingClearsNothing)
{
    StandInCase lab(gmTools);
    lab.dir.write("node01/version", "1.6.4");
    lab.set("node01/unmapped", true);
    EXPECT_EQ(lab.finish({})["verdict"], "inconclusive") << lab.progress;
}

TEST(OmniPath, AHealthyLinkWithReplaysAndRecoveries)
{
    StandInCase lab(omniPathTools);
    EXPECT_EQ(lab.finish({})["verdict"], "no_fault") << lab.progress;
}

TEST(OmniPath, PoorQualityIsAnErrorWithAndWithoutTheProbe)
{
    const StandInCase lab(omniPathTools);
    lab.addRdmaDevice("node01", "hfi1_0",
                      {{"ports/1/rate", "100 Gb/sec (4X EDR)"},
                       {"ports/1/counters/port_rcv_errors", "0"},
                       {"ports/1/hw_counters/out_of_buffer", "4"}});
    lab.set("node01/faulty", true);
    std::set<std::string> portOrigins;
    std::set<std::string> qualityOrigins;
    for (const bool useProbe : {true, false}) {
        Observer seen(
            {.host = "node01", .sshConfig = lab.lab.sshConfig(), .probe = builtProbe, .useProbe = useProbe});
        ASSERT_TRUE(seen.watch({"hfi1_0"}));
        for (const End end : valuesOf<End>())
            EXPECT_TRUE(seen.until([&] { return seen.value(end, "poor_link_quality") > 1; }));
        EXPECT_EQ(endpointText(seen.link().farEnd.value()), "edge1 port 7");
        EXPECT_TRUE(seen.descriptions.front().can(Measure::FarCounters));
        EXPECT_EQ(seen.value(End::Near, "out_of_buffer").has_value(), useProbe);
        portOrigins.insert(seen.last(End::Far, "port_rcv_errors").origin);
        qualityOrigins.insert(seen.last(End::Far, "poor_link_quality").origin);
    }
    EXPECT_EQ(portOrigins.size(), 1) << "the switch counts on between logins";
    EXPECT_EQ(qualityOrigins.size(), 2) << "poor readings are counted from zero at each login";
}

} // namespace
} // namespace lt::test
