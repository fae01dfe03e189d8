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

TEST_F(Ranked, CorrectedBitsCountOnlyWhereTheyRiseOverTheirLimit)
{
    for (const std::uint64_t sweep : {0, 1}) {
        see(at("sw", 1), at("within", 1, counting("rx_corrected_bits", 5'000'000'000 + sweep * 19'000'000)));
        see(at("sw", 2), at("over", 1, counting("rx_corrected_bits", sweep * 21'000'000)));
        ledger.endSweep();
    }
    const Limits limits{{{.correctedBitErrorRate = 1e-5}}};
    EXPECT_EQ(rank(ledger, Seconds(0), limits).troubled, 0);
    ranking = rank(ledger, Seconds(10), limits);
    ASSERT_EQ(ranking.troubled, 1);
    EXPECT_EQ(ranking.nodes[ranking.links[0].a.place.node].name, "over");
    EXPECT_THAT(finding(0), HasSubstr("more bits than its limit"));
}

} // namespace
} // namespace lt::survey
