#include "base/files.h"
#include "casefile/case_file.h"
#include "casefile/event_codec.h"
#include "casefile/site_settings.h"
#include "report/zip_archive.h"
#include "support/sample_case.h"
#include "support/scratch_dir.h"
#include "work/common_suspects.h"
#include "work/intake.h"
#include "work/shift_file.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using namespace work;
using records::CaseSummary;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Instant day(int number)
{
    return Instant(std::chrono::days(20'000 + number));
}

Item linkOf(const std::string& node, const std::string& leaf = "leaf1", const std::string& rack = "",
            const std::string& unit = "")
{
    Item item{.target = {.host = node, .device = "mlx5_0", .port = 1},
              .ends = {{.node = node, .device = "mlx5_0", .port = 1, .guid = "0x" + node},
                       {.node = leaf, .port = 2, .isSwitch = true}},
              .addedAt = day(1)};
    item.places.ends[End::Near] = {rack, unit};
    return item;
}

CaseSummary caseOn(const Item& item, const std::string& file, std::optional<Instant> verdictAt = {})
{
    CaseSummary summary{.path = file, .id = file, .host = item.target.host, .ends = item.ends};
    if (verdictAt) {
        summary.verdict = VerdictKind::Faulty;
        summary.verdictAt = verdictAt;
        summary.state = CaseState::Finished;
    }
    return summary;
}

std::vector<std::string> shown(const WorkList& list, const std::vector<CaseSummary>& stored = {},
                               const std::vector<LiveCase>& live = {})
{
    std::vector<std::string> lines;
    for (const Row& row : rowsOf(list, casesFor(list, stored), live, day(3)))
        lines.push_back(row.item.target.host + ": " + standingText(row.standing));
    return lines;
}

std::vector<std::string> suspectsIn(const WorkList& list, const std::vector<CaseSummary>& stored = {})
{
    std::vector<std::string> texts;
    for (const CommonSuspect& each : commonSuspectsAmong(rowsOf(list, stored, {}, day(3))))
        texts.push_back(each.text);
    return texts;
}

TEST(WorkList, GoesRackByRackAndFromTheTopDown)
{
    const WorkList list{{linkOf("a"), linkOf("b", "", "R10", "40"), linkOf("c", "", "r9", "U9"),
                         linkOf("d", "", "R9", "31-32")}};
    EXPECT_THAT(shown(list),
                ElementsAre("d: Not started", "c: Not started", "b: Not started", "a: Not started"));
}

TEST(WorkList, ALinkHasItsOpenCaseAndIsNotFinishedByAnOldOne)
{
    const WorkList list{{linkOf("a"), linkOf("b"), linkOf("c")}, {"given up"}};
    CaseSummary practice = caseOn(linkOf("c"), "practice");
    practice.simulated = true;
    CaseSummary watched = caseOn(linkOf("d"), "watched");
    watched.state = CaseState::OnWatch;
    watched.watchUntil = day(4);
    // Every link here has the same switch port, as after cables were moved.
    std::vector stored{caseOn(linkOf("a"), "later", day(2)),
                       caseOn(linkOf("a"), "open"),
                       caseOn(linkOf("b"), "done", day(2)),
                       caseOn(linkOf("c"), "old", day(0)),
                       practice,
                       caseOn(linkOf("e"), "given up"),
                       watched};
    EXPECT_THAT(shown(list, stored),
                ElementsAre("a: Not connected", "b: Finished", "c: Not started", "d: On watch"));
    stored.back().watchUntil = day(2);
    EXPECT_THAT(shown(list, stored, {{stored[1], Standing::Testing}}),
                ElementsAre("a: Testing", "b: Finished", "c: Not started", "d: Recheck due"));
}

TEST(WorkList, TheCaseThatHasWaitedLongestIsNext)
{
    const auto rows = rowsOf({}, {},
                             {{caseOn(linkOf("a"), "a"), Standing::Concluded, "", day(0)},
                              {caseOn(linkOf("b"), "b"), Standing::NeedsHands, "", day(2)},
                              {caseOn(linkOf("c"), "c"), Standing::NeedsHands, "", day(1)},
                              {caseOn(linkOf("d"), "d"), Standing::Testing}},
                             day(3));
    EXPECT_EQ(nextForHands(rows)->item.target.host, "c");
    EXPECT_EQ(nextForHands({rows.back()}), nullptr);
}

TEST(WorkList, ListsALinkOnceUnlessItIsBadAgain)
{
    WorkList list;
    EXPECT_EQ(list.add(intakeFromHosts("root@node[1-2].example.org", day(0)).value().items), 2);
    EXPECT_EQ(list.add({linkOf("node1"), linkOf("node3"), linkOf("node3")}), 1);
    EXPECT_EQ(list.items[0].target.device, "mlx5_0");
    Item again = linkOf("node3");
    again.addedAt = day(2);
    EXPECT_EQ(list.add({again}), 0);
    EXPECT_EQ(list.add({again}, {list.items[2].key()}), 1);
    EXPECT_THAT(list.add(intakeFromHosts("gpu[1-1999]", day(0)).value().items).error().cause,
                HasSubstr("at most"));
    EXPECT_EQ(list.items.size(), 4);
}

TEST(WorkList, NoBadLinkHidesBehindAnotherCase)
{
    // A case on one port of the host.
    WorkList list{{{.target = {.host = "a"}, .caseFile = "first"}}};
    EXPECT_EQ(list.add({linkOf("a")}), 1);

    // Yesterday's case, in a shift that is handed over.
    Item yesterday = linkOf("a");
    yesterday.addedAt = day(0);
    yesterday.caseFile = "old";
    EXPECT_EQ(list.add({yesterday}, {yesterday.key()}), 1);

    // Another port was chosen on the port page.
    Item started = linkOf("b");
    started.caseFile = "other";
    CaseSummary other = caseOn(started, "other");
    other.ends.front().port = 2;
    EXPECT_THAT(shown({{started}}, {other}), ElementsAre("b: Not started", "b: Not connected"));

    CaseSummary givenUp = caseOn(started, "other", day(2));
    givenUp.verdict = VerdictKind::Inconclusive;
    EXPECT_THAT(shown({{started}}, {givenUp}), ElementsAre("b: Not solved"));
}

TEST(WorkList, TakesATicketsBadLinksAndNamesThoseWithoutANode)
{
    const std::string text =
        "[root@node07 ~]# ethtool -S eth2\nNIC statistics:\n     rx_crc_errors_phy: 4100\n";
    const auto intakeOf = [](const std::string& pasted) {
        return intakeFrom(reading::explain({{"ticket", pasted}}, builtInSettings().limits).value(), pasted,
                          day(0));
    };
    const Intake named = intakeOf(text);
    ASSERT_EQ(named.items.size(), 1);
    EXPECT_EQ(named.items[0].target.host, "node07");
    EXPECT_EQ(named.items[0].pastedText, text);
    const Intake unnamed = intakeOf(text.substr(text.find("NIC")));
    EXPECT_THAT(unnamed.items, IsEmpty());
    EXPECT_THAT(unnamed.leftOut, ElementsAre(HasSubstr("doesn't name the node")));
}

TEST(WorkList, KeepsWhatAnotherWindowAddedAndLeavesAnUnreadableFileAlone)
{
    const ScratchDir dir;
    const auto add = [&](const char* node) {
        return changeWorkList(dir.path(), [&](WorkList& list) {
            return list.add({linkOf(node, "leaf1", "R1")}).map([](std::size_t) {});
        });
    };
    ASSERT_TRUE(add("a"));
    EXPECT_EQ(add("b").value().items.size(), 2);
    EXPECT_EQ(loadWorkList(dir.path()).value().items[0].places.ends[End::Near].rack, "R1");
    EXPECT_EQ(status(dir / "work-list.json").permissions(), privateRights);
    dir.write("work-list.json", R"({"format":2})");
    EXPECT_THAT(add("c").error().cause, HasSubstr("a format that this version knows"));
    EXPECT_EQ(contentOf(dir / "work-list.json"), R"({"format":2})");
}

TEST(WorkList, FormatOneOpensWhole)
{
    const std::string text = contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/work-list-format-1.json");
    EXPECT_EQ(textOf(workListFrom(text, "the fixture").value()), text);
}

TEST(CommonSuspects, AreSaidOnceAndByTheirClosestCause)
{
    const WorkList list{{linkOf("a"), linkOf("b"), linkOf("c", "leaf2")}};
    EXPECT_THAT(suspectsIn(list), ElementsAre(HasSubstr("a and b meet at leaf1")));
    std::vector cases{caseOn(list.items[0], "a"), caseOn(list.items[1], "b"), caseOn(list.items[2], "c")};
    cases[0].droppedAt = {day(0), day(1)};
    cases[1].droppedAt = {day(0) + Milliseconds(700), day(1)};
    cases[2].droppedAt = {day(0) + Seconds(5)};
    EXPECT_THAT(suspectsIn(list, cases),
                ElementsAre(HasSubstr("a and b dropped in the same second. Suspect their switch leaf1")));
    cases[0].modules = cases[1].modules = {"MT123"};
    EXPECT_THAT(suspectsIn(list, cases), ElementsAre(HasSubstr("a and b share the module or cable MT123")));
    cases[1] = caseOn(list.items[1], "b", day(2));
    cases[2].droppedAt = {day(1)};
    EXPECT_THAT(suspectsIn(list, cases),
                ElementsAre(HasSubstr("a and c dropped in the same second. Suspect what they share")));
}

struct Shift : testing::Test {
    static std::string note(const std::string& text)
    {
        return encodeEvent({day(2), event::Noticed{{"note", Severity::Note, text}}}) + '\n';
    }

    TakenOver arrives(const std::string& content)
    {
        const CaseSummary summary = records::summarise(theirs.write("node02.ltcase", content));
        Item owned = linkOf("node09");
        owned.owner = "day shift";
        EXPECT_TRUE(handOver(rowsOf({{owned}}, {summary}, {}, day(3)), theirs / "shift.zip"));
        std::vector<CaseSummary> known;
        for (const auto& file : std::filesystem::directory_iterator(ours.path()))
            known.push_back(records::summarise(file));
        return takeOver(theirs / "shift.zip", ours.path(), known).value();
    }

    ScratchDir theirs;
    ScratchDir ours;
    std::string begun = encodeEvent({day(1), event::Opened{.id = "K7", .target = {.host = "node02"}}}) +
                        '\n' + encodeEvent({day(1), event::LinkDescribed{sampleLink()}}) + '\n';
};

TEST_F(Shift, ArrivesWholeAndLosesNoLineOfEitherSide)
{
    const TakenOver first = arrives(begun);
    EXPECT_EQ(first.items.at(1).owner, "day shift");
    EXPECT_EQ(contentOf(first.items.at(0).caseFile), begun);

    arrives(begun + note("further"));
    arrives(begun);
    EXPECT_EQ(contentOf(ours / "node02.ltcase"), begun + note("further"));
    EXPECT_FALSE(exists(ours / "node02-2.ltcase"));

    EXPECT_THAT(arrives(begun + note("another way")).notes, ElementsAre(HasSubstr("has gone on here too")));
    EXPECT_EQ(contentOf(ours / "node02.ltcase"), begun + note("further"));
    EXPECT_EQ(contentOf(ours / "node02-2.ltcase"), begun + note("another way"));
}

TEST_F(Shift, ReplacesNoCaseThatIsRunning)
{
    const auto running = CaseFile::open(ours.write("node02.ltcase", begun));
    arrives(begun + note("further"));
    EXPECT_EQ(contentOf(ours / "node02.ltcase"), begun);
    EXPECT_EQ(contentOf(ours / "node02-2.ltcase"), begun + note("further"));
}

TEST_F(Shift, WritesOnlyCasesAndOnlyIntoTheFolder)
{
    const auto take = [&](const std::string& name, const std::string& content) {
        const WorkList list{{{.target = {.host = "a"}, .caseFile = name}}};
        return takeOver(
            theirs.write("shift.zip", zipOf({{name, content}, {"work-list.json", textOf(list)}}).value()),
            ours / "cases", {});
    };
    EXPECT_FALSE(take("notes.ltcase", "my notes\n"));
    EXPECT_TRUE(std::filesystem::is_empty(ours.path()));
    EXPECT_EQ(take("../.a b.sh", begun).value().items.at(0).caseFile,
              canonical(ours.path()) / "cases/_a_b.ltcase");
    EXPECT_THAT(takeOver(theirs.write("text.zip", "hello"), ours.path(), {}).error().cause,
                HasSubstr("is not a shift"));
}

} // namespace
} // namespace lt::test
