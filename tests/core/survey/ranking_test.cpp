#include "support/process.h"
#include "support/scratch_dir.h"
#include "survey/case_start.h"
#include "survey/exports.h"
#include "survey/node_script.h"
#include "survey/wording.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace lt::survey {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Links between nodes whose names say what they are: switches begin with "sw".
class Ranked : public testing::Test {
protected:
    static Readings counting(const std::string& name, std::uint64_t value)
    {
        return {{name, {value, counterNamed(name)->bits}}};
    }

    EndSeen at(const std::string& node, int port, std::optional<Readings> counters = Readings())
    {
        const bool isSwitch = node.starts_with("sw");
        return {{ledger.nodeFor({node, "", "", isSwitch, isSwitch ? switchPorts : 0}), port},
                "test",
                std::move(counters)};
    }

    void see(EndSeen a, std::optional<EndSeen> b, PortState state = PortState::Active, int lanes = 4)
    {
        ledger.add({Fabric::InfiniBand, std::move(a), std::move(b), state, LinkRate{lanes, 50'000}});
    }

    std::vector<std::string> worst(int seconds)
    {
        ledger.endSweep();
        ranking = rank(ledger, Seconds(seconds));
        std::vector<std::string> found;
        for (std::size_t index = 0; index < ranking.troubled; ++index)
            found.push_back(ranking.nodes[ranking.links[index].a.place.node].name + " " +
                            std::string(nameOf(*ranking.links[index].trouble)));
        return found;
    }

    std::string finding(std::size_t index) const { return findingText(ranking, ranking.links.at(index)); }

    int switchPorts = 36;
    Ledger ledger;
    Ranking ranking;
};

TEST_F(Ranked, WhatCannotBeToldIsUnknownAndNotClean)
{
    for (const bool second : {false, true}) {
        see(at("sw", 1), at("busy", 1, counting("port_xmit_wait", second ? 900'000'000 : 0)));
        see(at("sw", 2), at("routine", 1, counting("port_xmit_wait", second ? 5'000 : 0)));
        see(at("sw", 3), at("old", 1, counting("symbol_error", 60'000)));
        see(at("sw", 4), at("full", 1, counting("symbol_error", 65'535)));
        see(at("sw", 5), at("cleared", 1, second ? Readings() : counting("symbol_error", 9)));
        see(at("sw", 6), at("mute", 1, second ? std::nullopt : std::optional(Readings())));
        see(at("sw", 7), at("filling", 1, counting("symbol_error", second ? 65'535 : 65'533)));
        if (!second)
            see(at("sw", 8), at("lost", 1));
        see(at("sw", 9, counting("link_downed", 3)), std::nullopt, PortState::Down);
        if (!second) {
            EXPECT_THAT(worst(10), ElementsAre("full unknown"));
            EXPECT_TRUE(ranking.links.back().waiting);
        }
    }
    EXPECT_THAT(worst(10), ElementsAre("filling physical", "full unknown", "lost unknown", "cleared unknown",
                                       "mute unknown", "busy congestion"));
    EXPECT_EQ(ranking.links.size(), 8);
    EXPECT_THAT(finding(0), HasSubstr("symbol_error +2 at filling. Stuck at the maximum"));
    EXPECT_EQ(rank(ledger, Seconds(0)).links.front().errors, 60'000);
}

TEST_F(Ranked, FlapsLostLinksAndLostWidthArePhysical)
{
    see(at("sw", 1), at("flaps", 1));
    see(at("sw", 2), at("gone", 1));
    see(at("sw", 3), at("narrows", 1));
    see(at("sw", 4), std::nullopt, PortState::Down);
    ledger.endSweep();
    see(at("sw", 1, counting("link_downed", 2)), at("flaps", 1, counting("link_downed", 2)));
    see(at("sw", 2), std::nullopt, PortState::Down);
    see(at("sw", 3), at("narrows", 1), PortState::Active, 1);
    see(at("sw", 4, counting("link_downed", 1)), at("returns", 1));
    EXPECT_THAT(worst(10),
                ElementsAre("gone physical", "narrows physical", "flaps physical", "returns physical"));
    EXPECT_EQ(ranking.links[2].flaps, 2);
    EXPECT_EQ(finding(1), "It runs at 50 Gb/s (1x HDR) instead of 200 Gb/s (4x HDR).");
    ASSERT_EQ(ranking.suspects.size(), 1);
    EXPECT_EQ(suspectText(ranking, ranking.suspects[0]),
              "4 bad links meet at sw: suspect the switch before the cables.");
}

TEST_F(Ranked, PassedOnErrorsAreTracedOnlyAgainstTheFlow)
{
    const Readings marked = counting("port_rcv_remote_physical_errors", 500);
    see(at("source", 1), at("swA", 1, counting("port_rcv_errors", 7)));
    see(at("swA", 9), at("swB", 1, marked));
    see(at("swB", 2), at("victim", 1, marked));
    see(at("swB", 3, marked), at("swC", 1));
    EXPECT_THAT(worst(0), ElementsAre("source physical", "swA upstream", "victim upstream", "swB upstream"));
    EXPECT_THAT(finding(0), HasSubstr("show on 2 other links"));
    EXPECT_THAT(finding(2), HasSubstr("Passed on from source port 1 to swA port 1"));
    EXPECT_FALSE(ranking.links[3].origin);
}

TEST_F(Ranked, TwoLinksOfOneSplitCageAreOneSuspect)
{
    switchPorts = 80;
    for (int port = 1; port <= 20; ++port)
        see(at("sw", port, port == 13 || port == 14 ? counting("symbol_error", 5) : Readings()),
            at("node" + std::to_string(port), 1));
    worst(0);
    ASSERT_EQ(ranking.suspects.size(), 1);
    EXPECT_THAT(suspectText(ranking, ranking.suspects[0]), HasSubstr("share cage 7 of sw"));
    EXPECT_EQ(linkText(ranking, ranking.links[1]), "node14 port 1 to sw port 7/2");
}

TEST_F(Ranked, ANodesWordsStayText)
{
    see(at("=cmd|x", 1, counting("symbol_error", 9)), at("sw\"1", 1));
    see(at("root@elsewhere", 1, counting("symbol_error", 5)), at("sw2", 1));
    see(at("node7", 1, counting("symbol_error", 1)), at("sw3", 1));
    worst(0);
    EXPECT_THAT(rankingCsv(ranking),
                HasSubstr(R"(1,physical,"'=cmd|x","",1,"","sw""1","",1,"",active,9,0,200,,0,)"));
    EXPECT_THAT(rankingText(ranking, 10), Not(HasSubstr("diagnose")));
    EXPECT_FALSE(caseStartOf(ranking, ranking.links[1]));
    ranking.sweptFrom = "admin@head";
    EXPECT_EQ(caseStartOf(ranking, ranking.links[2])->host, "admin@node7");
}

TEST_F(Ranked, NodesOwnToolsGiveRisesNeighboursAndTheOddRate)
{
    const auto ethernet = [](int errors, int speed, const std::string& facing) {
        return "banner\n==== boot 1\n==== port net eth2\n==== near\n/sys/class/net/eth2/operstate:up\n"
               "/sys/class/net/eth2/speed:" +
               std::to_string(speed) +
               "\n==== near\nNIC statistics:\n     rx_crc_errors_phy: " + std::to_string(errors) +
               "\n==== "
               "lldp\nlldp.eth2.via=LLDP\nlldp.eth2.chassis.name=tor1\nlldp.eth2.chassis.Bridge.enabled=on\n"
               "lldp.eth2.port.ifname=" +
               facing + "\n==== end\n";
    };
    for (const int errors : {100, 140}) {
        ASSERT_EQ(addNodeOutput(ledger, "tech@n1", ethernet(errors, 100'000, "swp1")), 1);
        addNodeOutput(ledger, "tech@n2", ethernet(5'000, 100'000, "swp2"));
        addNodeOutput(ledger, "tech@n3", ethernet(0, 25'000, "swp3"));
        worst(10);
    }
    ASSERT_EQ(ranking.troubled, 2);
    EXPECT_EQ(finding(0), "It runs at 25 Gb/s instead of 100 Gb/s.");
    EXPECT_EQ(linkText(ranking, ranking.links[1]), "n1 eth2 port 1 to tor1 port swp1");
    EXPECT_EQ(finding(1), "rx_crc_errors +40 at n1.");
}

std::string withAllReplaced(std::string text, const std::string& from, const std::string& to)
{
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

TEST_F(Ranked, TheScriptReadsEachFabricWithoutRights)
{
    const test::ScratchDir root;
    const auto port = [&](const std::string& device, const std::string& layer, int errors) {
        const std::string at = "sys/class/infiniband/" + device + "/ports/1/";
        root.write(at + "state", "4: ACTIVE\n");
        root.write(at + "rate", "100 Gb/sec (4X EDR)\n");
        root.write(at + "link_layer", layer + '\n');
        root.write(at + "counters/port_rcv_errors", std::to_string(errors) + '\n');
    };
    port("mlx5_0", "InfiniBand", 9);
    port("hfi1_0", "InfiniBand", 8);
    port("mlx5_roce", "Ethernet", 100);
    port("mlx5_virtual", "InfiniBand", 100);
    root.write("sys/class/infiniband/mlx5_virtual/device/physfn/name", "");
    for (const std::string name : {"eth2", "veth0"})
        for (const auto& [file, value] : {std::pair{"type", "1"},
                                          {"mtu", "1500"},
                                          {"operstate", "up"},
                                          {"statistics/rx_crc_errors", "7"}})
            root.write("sys/class/net/" + name + '/' + file, value + std::string("\n"));
    root.write("sys/class/net/eth2/device/driver/name", "");

    // The fabric's tools are missing, as they are for a user without them.
    const std::string script = withAllReplaced(
        withAllReplaced(
            nodeScript({.gm = {.counters = "echo netsend_cnt 1; echo netrecv_cnt 1; echo badcrc_cnt 6"},
                        .mx = {.counters = "false"}},
                       ""),
            "/sys/class", root / "sys/class"),
        "limit=$(command -v timeout)",
        "for each in smpquery ethtool lldpctl; do eval \"$each() { false; }\"; done; false");
    addNodeOutput(ledger, "n1", withAllReplaced(test::run({"sh"}, script).out, root.path(), ""));
    worst(0);
    std::vector<std::string> found;
    for (const RankedLink& link : ranking.links)
        found.push_back(fmt::format("{} {} {}", linkText(ranking, link), nameOf(link.fabric), link.errors));
    EXPECT_THAT(found, ElementsAre("n1 mlx5_0 port 1 infiniband 9", "n1 hfi1_0 port 1 omnipath 8",
                                   "n1 eth2 port 1 ethernet 7", "n1 gm0 port 1 myrinet 6"));
}

} // namespace
} // namespace lt::survey
