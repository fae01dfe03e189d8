#include "ranked.h"
#include "survey/case_start.h"
#include "survey/exports.h"

namespace lt::survey {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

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

TEST_F(Ranked, LinkDownsCountOnlyAgainstThePeers)
{
    for (int sweep = 0; sweep < 2; ++sweep) {
        for (int port = 1; port <= 12; ++port) {
            const std::string number = std::to_string(port);
            see(at("swA", port,
                   counting("link_downed", port == 5   ? 15
                                           : port == 6 ? 6
                                                       : 4)),
                at("a" + number, 1));
            see(at("swB", port), at("b" + number, 1, counting("link_downed", 4)));
            see(at("swRebootedRack", port, counting("link_downed", 20)), at("c" + number, 1));
        }
        see(at("swA", 20, counting("link_downed", 6)), at("swB", 20));
        see(at("swA", 21), at("swB", 21));
        see(at("swA", 30, counting("link_downed", 99)), std::nullopt, PortState::Down);
        EXPECT_THAT(worst(10 * sweep), ElementsAre("a5 physical", "swA physical"));
    }
    EXPECT_THAT(
        finding(0),
        HasSubstr(
            "gone down 15 times since its counters were cleared; the usual count on links like it is 4."));
    EXPECT_TRUE(ranking.suspects.empty());
}

TEST_F(Ranked, AMarginIsJudgedByWhatRoseWhereThatIsKnown)
{
    constexpr std::uint64_t day = 86'400'000;
    const auto seeMargin = [&](const std::string& node, int port, Readings counters) {
        EndSeen end = at(node, 1);
        end.margin = {std::move(counters), "rs544"};
        see(at("sw" + node, port), std::move(end));
    };
    for (const std::uint64_t later : {0, 1}) {
        const Reading age{day + later * 10'000};
        seeMargin("repaired", 1, {{"counter_age_ms", age}, {"rx_corrected_bits", {900'000'000'000 + later}}});
        seeMargin("ageless", 2, {{"rx_corrected_bits", {7 + later * 200'000'000}}});
        seeMargin("tail", 3,
                  {{"counter_age_ms", age},
                   {"rx_corrected_bits", {9'000'000 + later * 9}},
                   {"fec_bin_9", {20'000 + later}}});
        seeMargin("missed", 4, later ? Readings{{"rx_corrected_bits", {900'000'000'000}}} : Readings());
        seeMargin("full", 5, {{"rx_corrected_bits", {later ? 0xFFFF'FFFF : 0xFFFF'FFF0, 32}}});
        if (!later) {
            EXPECT_THAT(worst(0), ElementsAre("repaired physical", "tail physical"));
        }
    }
    EXPECT_THAT(worst(10), ElementsAre("ageless physical", "tail physical"));
    EXPECT_EQ(finding(0), "Poor margin at ageless: error correction repairs 1 bit in 10,000. That is a rate "
                          "of 1e-4, and the limit is 1e-5.");
    EXPECT_THAT(finding(1), HasSubstr("20,001 blocks needed 8 or more of the 15 repairs"));
    EXPECT_EQ(ranking.marginsUnread, 2);
    EXPECT_EQ(rank(ledger, Seconds(10), {.rawBitErrorRate = 2e-4}).troubled, 1);
}

TEST_F(Ranked, ASwitchsRelayErrorsCountOnlyInFloods)
{
    const auto sweep = [&](std::uint64_t routine, std::uint64_t flood) {
        see(at("a", 1), at("sw", 1, counting("port_rcv_switch_relay_errors", routine)));
        see(at("b", 1), at("sw", 2, counting("port_rcv_switch_relay_errors", flood)));
        see(at("c", 1), at("sw", 3, counting("port_rcv_switch_relay_errors", 65'535)));
    };
    sweep(9'000, 0);
    EXPECT_THAT(worst(0), testing::IsEmpty());
    sweep(9'040, 50'000);
    EXPECT_THAT(worst(10), testing::ElementsAre("b configuration"));
}

TEST_F(Ranked, LinksThatWereReadAtOneEndOnlyAreSaidToBe)
{
    worst(0);
    EXPECT_EQ(summaryText(ranking), "No link could be read.");
    see(at("a", 1), std::nullopt);
    see(at("b", 1), at("sw", 2));
    worst(0);
    EXPECT_THAT(summaryText(ranking), testing::HasSubstr("1 was read at the node's end only"));
}

} // namespace
} // namespace lt::survey
