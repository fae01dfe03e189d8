// What real fabrics do and the simulator alone doesn't. docs/labs.md has the shim's keys.

#include "base/json.h"
#include "labs/ibsim_lab.h"
#include "support/observer.h"
#include "support/scratch_dir.h"

namespace lt::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

NodeAccess onNode02(const IbsimLab& lab, const std::string& peer = "")
{
    return {"node02", peer, lab.sshConfig(), builtProbe};
}

json::Value surveyOf(const IbsimLab& lab, std::vector<std::string> more = {})
{
    more.insert(more.begin(),
                {cli, "survey", "node[01-04]", "-F", lab.sshConfig(), "--seconds", "0", "--json"});
    return json::parse(outputOf(run(more)));
}

std::string countAt(const std::string& node, int port, int errors)
{
    return "PerformanceSet \"" + node + "\"[" + std::to_string(port) +
           "] PortCounters.SymbolErrorCounter=" + std::to_string(errors);
}

/// Expects that a case and a survey both read 40 errors at the switch's end of node02's link.
void expectSwitchIsRead(const IbsimLab& lab)
{
    lab.console({countAt("leaf1", 2, 40)});
    Observer seen(onNode02(lab));
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    EXPECT_TRUE(seen.until([&] { return seen.value(End::Far, "symbol_error") == 40; }))
        << seen.detail(Measure::FarCounters);
    EXPECT_THAT(seen.losses, IsEmpty());
    const auto survey = surveyOf(lab, {"--no-margin"});
    EXPECT_EQ(survey["links_checked"], 6);
    EXPECT_EQ(survey["links"].at(0)["class"], "physical") << survey.dump();
}

/// One leaf with `ports` ports, and on it the four nodes, spine1 and `more`.
std::string netWithLeaf(int ports, const std::map<int, std::string>& more)
{
    std::map<int, std::string> hosts{{1, "node01"}, {2, "node02"}, {3, "node03"}, {4, "node04"}};
    hosts.insert(more.begin(), more.end());
    std::string leaf =
        "switchguid=0x0002c90300b10000\nSwitch " + std::to_string(ports) + " \"leaf1\"\n[8] \"spine1\"[1]\n";
    std::string adapters;
    for (const auto& [port, description] : hosts) {
        const std::string name = port <= 4 ? description : "host" + std::to_string(port);
        leaf += "[" + std::to_string(port) + "] \"" + name + "\"[1]\n";
        adapters.append("\ncaguid=0x0002c90300c" + std::to_string(10'000 + 100 * port))
            .append("\nHca 1 \"")
            .append(name)
            .append("\" # \"")
            .append(description)
            .append("\"\n[1] \"leaf1\"[" + std::to_string(port) + "]\n");
    }
    return "width=3\nspeed=7\nextspeed=7\n\nSwitch 8 \"spine1\"\n[1] \"leaf1\"[8]\n\n" + leaf + adapters;
}

TEST(Quirks, TwoLanesAmongFourAreShortOfTheRate)
{
    const IbsimLab lab{WithQuirks()};
    lab.setPort(IbsimLab::node02, 1, "widths 19\nwidth 16");
    lab.setPort(IbsimLab::leaf1, 2, "widths 19\nwidth 16");
    for (const bool useProbe : {true, false}) {
        NodeAccess access = onNode02(lab);
        access.useProbe = useProbe;
        Observer seen(access);
        ASSERT_TRUE(seen.watch({"ibsim0"}));
        EXPECT_EQ(seen.link().rate, (LinkRate{2, 50'000}));
        EXPECT_TRUE(seen.until([&] {
            return seen.description().expectedRate == LinkRate{4, 50'000};
        })) << useProbe;
    }
    EXPECT_THAT(surveyOf(lab)["links"].dump(), HasSubstr("100 Gb/s (2x HDR) instead of 200 Gb/s"));

    lab.setPort(IbsimLab::node02, 1, "widths 17\nwidth 16");
    EXPECT_THAT(surveyOf(lab)["links"], IsEmpty());
}

TEST(Quirks, AFallFromXdrIsSeen)
{
    const IbsimLab lab{WithQuirks()};
    for (const auto guid : {IbsimLab::node01, IbsimLab::node02, IbsimLab::leaf1})
        lab.setDevice(guid, "xdr 1");
    lab.setPort(IbsimLab::node01, 1, "xdr_offered 1\nxdr_active 1");
    lab.setPort(IbsimLab::leaf1, 1, "xdr_offered 1\nxdr_active 1");
    lab.setPort(IbsimLab::node02, 1, "xdr_offered 1");
    lab.setPort(IbsimLab::leaf1, 2, "xdr_offered 1");
    Observer seen(onNode02(lab));
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    EXPECT_TRUE(seen.until([&] { return seen.description().expectedRate == LinkRate{4, 200'000}; }));
    EXPECT_EQ(seen.description().switchPorts.at(0).rate, (LinkRate{4, 200'000}));
    const auto links = surveyOf(lab)["links"];
    EXPECT_EQ(links.size(), 1);
    EXPECT_THAT(links.dump(), HasSubstr("instead of 800 Gb/s (4x XDR)"));
}

TEST(Quirks, ALinkOfPlanesIsOnePortAndItsSwitchIsRead)
{
    const IbsimLab lab{WithQuirks()};
    lab.setFabric("planes 1");
    for (const std::string node : {"node01", "node02"}) {
        const std::string gid = "fe80:0000:0000:0000:0002:c903:00c" + node.substr(5) + ":0001";
        std::string files =
            "infiniband/ibsim0/ports/1/cap_mask 0xa751ec48\ninfiniband/ibsim0/ports/1/gids/0 " + gid + "\n";
        for (const std::string plane : {"1", "2", "3", "4"})
            for (const std::string& file :
                 {"gids/0 " + gid, {"cap_mask 0xa750e848"}, {"state 4: ACTIVE"}, {"link_layer InfiniBand"}})
                files.append("infiniband/smi0/ports/").append(plane).append("/").append(file).append("\n");
        lab.setSysfs(node, files + "infiniband_mad/umad1/ibdev smi0\ninfiniband_mad/umad1/port 1");
    }
    expectSwitchIsRead(lab);
    EXPECT_THAT(surveyOf(lab)["notes"].dump(), HasSubstr("first of the 4 planes"));

    Observer seen(onNode02(lab));
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    EXPECT_EQ(std::ranges::count(seen.ports, Fabric::InfiniBand, &PortSummary::fabric), 1);
    EXPECT_TRUE(seen.until([&] { return seen.description().switchPorts.size() == 8; }));
    EXPECT_FALSE(seen.description().can(Measure::FarCounters)) << "three planes are unread there";
    EXPECT_THAT(seen.detail(Measure::FarCounters), HasSubstr("has 4 parts (planes)"));
}

TEST(Quirks, SubnetQueriesGoByDirectedRouteWhereThoseByLidAreDropped)
{
    const IbsimLab lab{WithQuirks()};
    lab.setFabric("directed_only 1");
    lab.setPort(IbsimLab::leaf1, 2, "lane0 5\nserial FAR-1");
    expectSwitchIsRead(lab);
    Observer seen(onNode02(lab, "node03"));
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    EXPECT_TRUE(seen.until([&] {
        return seen.description().can(Measure::Witness) && seen.description().can(Measure::FarMargin);
    }));
    EXPECT_THAT(lab.signalLog(), Not(HasSubstr("WRITE")));
}

TEST(Quirks, CountersAreAskedForInAPartitionWithAFullMember)
{
    const ScratchDir scratch;
    const IbsimLab lab{WithQuirks{.partitions = scratch.write("partitions", "compute=0x10 : ALL=full ;\n")}};
    lab.setFabric("pkey_index 1");
    expectSwitchIsRead(lab);
}

TEST(Quirks, NoSharedPartitionIsNamedAsTheCause)
{
    const ScratchDir scratch;
    const IbsimLab lab{
        WithQuirks{.partitions = scratch.write("partitions", "compute=0x10 : ALL_CAS=full ;\n")}};
    lab.setFabric("pkey_index 1");
    Observer seen(onNode02(lab));
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    EXPECT_TRUE(seen.until([&] { return !seen.description().can(Measure::FarCounters); }));
    EXPECT_THAT(seen.detail(Measure::FarCounters), HasSubstr("shares no partition"));
    const auto survey = surveyOf(lab);
    EXPECT_EQ(survey["links"].size(), 6);
    EXPECT_THAT(survey["links"].dump(), Not(HasSubstr("physical")));
}

TEST(Quirks, AFabricThatWantsAKeyIsNotSurveyedAsHealthy)
{
    const IbsimLab lab{WithQuirks()};
    lab.setFabric("m_key 0x5ec2e7");
    lab.console({countAt("node04", 1, 7)});
    const auto survey = surveyOf(lab);
    EXPECT_THAT(survey["notes"].dump(), HasSubstr("management key"));
    EXPECT_THAT(survey["unreachable"], IsEmpty());
    ASSERT_EQ(survey["links"].size(), 4) << survey.dump();
    for (const auto& link : survey["links"])
        EXPECT_EQ(link["class"], link["a"]["node"] == "node04" ? "physical" : "unknown") << link.dump();

    lab.setDiagsConfig("# define a default m_key\n#m_key=0x00\nm_key=0x5ec2e7");
    expectSwitchIsRead(lab);
}

TEST(Quirks, ASubnetWithoutTheOtherHostsIsNotTheClusters)
{
    const ScratchDir scratch;
    const IbsimLab lab{WithQuirks{scratch.write("net", netWithLeaf(8, {}))}};
    lab.console(
        {R"(Unlink "node02"[1])", R"(Unlink "node03"[1])", R"(Unlink "node04"[1])", countAt("node03", 1, 9)});
    const auto survey = surveyOf(lab);
    EXPECT_THAT(survey["notes"].dump(), HasSubstr("has none of the other hosts"));
    EXPECT_EQ(lab.loginsTo("node04"), 1);
}

TEST(Quirks, ASlowSwitchIsWaitedFor)
{
    const IbsimLab lab{WithQuirks()};
    lab.setFabric("delay_ms 300");
    lab.setPort(IbsimLab::leaf1, 2, "lane0 5");
    lab.setDevice(IbsimLab::node02, "");
    expectSwitchIsRead(lab);
    EXPECT_THAT(contentOf(lab.dir() / "phy/in-flight"),
                testing::AllOf(HasSubstr("4\n"), Not(HasSubstr("5\n"))));

    for (const bool useProbe : {true, false}) {
        NodeAccess access = onNode02(lab);
        access.useProbe = useProbe;
        Observer seen(access);
        ASSERT_TRUE(seen.watch({"ibsim0"}));
        EXPECT_TRUE(seen.until([&] {
            return seen.value(End::Far, "symbol_error") == 40 &&
                   (!useProbe || seen.value(End::Far, "rx_lane_0") == 5);
        })) << useProbe;
        EXPECT_THAT(seen.losses, IsEmpty());
    }
}

TEST(Quirks, AnAgentOnAnotherQueuePairIsFollowed)
{
    const IbsimLab lab{WithQuirks()};
    lab.setFabric("redirect_qp 77");
    expectSwitchIsRead(lab);
}

TEST(Quirks, TheWorstLinkRanksFirstByItsWideCounters)
{
    const IbsimLab lab{WithQuirks()};
    lab.setPort(IbsimLab::leaf1, 2, "symbol_errors 9000000");
    lab.console({countAt("leaf2", 1, 1)});
    for (const auto& survey : {surveyOf(lab), surveyOf(lab, {"--no-probe"})})
        EXPECT_THAT(survey["links"].at(0).dump(), HasSubstr("9,000,000"));

    // sysfs has only the narrow counters.
    lab.setSysfs("node02", "infiniband/ibsim0/ports/1/counters/symbol_error 65535\n"
                           "infiniband/ibsim0/ports/1/counters/port_rcv_errors 3");
    lab.setPort(IbsimLab::node02, 1, "symbol_errors 70000");
    Observer seen(onNode02(lab));
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    EXPECT_TRUE(seen.until([&] { return seen.last(End::Near, "symbol_error").reading == Reading{70'000}; }));
    EXPECT_EQ(seen.last(End::Near, "port_rcv_errors").reading, (Reading{3, 16}));
}

TEST(Quirks, TheAggregationNodeIsNoHostAndHostsOfOneNameAreToldApart)
{
    const ScratchDir scratch;
    const std::string model = "MT4123 ConnectX6 Mellanox Technologies";
    const IbsimLab lab(scratch.write(
        "net", netWithLeaf(41, {{5, model}, {6, model}, {41, "Mellanox Technologies Aggregation Node"}})));
    EXPECT_EQ(surveyOf(lab)["links_checked"], 7);
    const auto expectPanel = [&](bool useProbe) {
        NodeAccess access = onNode02(lab);
        access.useProbe = useProbe;
        Observer seen(access);
        ASSERT_TRUE(seen.watch({"ibsim0"}));
        ASSERT_TRUE(seen.until([&] { return seen.description().switchPorts.size() == 41; }));
        const auto ports = seen.description().switchPorts;
        EXPECT_EQ(ports[40], SwitchPort{41});
        EXPECT_EQ(ports[0].neighbour, "node01");
        EXPECT_EQ(ports[4].neighbour, "0x0002c90300c10500");
        EXPECT_EQ(ports[5].neighbour, "0x0002c90300c10600");
    };
    expectPanel(true);
    expectPanel(false);
    lab.console({R"(Unlink "host41"[1])"});
    expectPanel(true);
}

} // namespace
} // namespace lt::test
