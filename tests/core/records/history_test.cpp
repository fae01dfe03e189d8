#include "casefile/event_codec.h"
#include "records/case_index.h"
#include "support/sample_case.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

#include <sys/stat.h>

namespace lt::test {
namespace {

using namespace records;
using testing::ElementsAre;
using testing::Field;

std::string linesOf(int day, const std::vector<EventKind>& events)
{
    std::string lines;
    for (const auto& what : events)
        lines += encodeEvent({Instant(std::chrono::days(20'000 + day)), what}) + '\n';
    return lines;
}

/// A case on the sample link whose cable and switch port were found faulty.
std::string caseOfDay(int day, event::Opened opened, const std::string& serial = "MT2041X0017")
{
    opened.target.host = "node02";
    return linesOf(day, {opened, event::LinkDescribed{sampleLink()}, event::Covered{secondWith(0, 3)},
                         event::Concluded{{{VerdictKind::Faulty, {Part::Cable, Part::SwitchPort}}, "Both."}},
                         event::PaperworkSet{{{"ticket", "HD-" + opened.id}, {"cable_serial", serial}}}});
}

std::vector<std::string> idsIn(CaseIndex& history)
{
    history.finish();
    std::vector<std::string> ids;
    for (const CaseSummary& each : *history.cases())
        ids.push_back(each.problem ? each.path.filename().string() + ": " + each.headline : each.id);
    return ids;
}

TEST(History, ComesFromItsIndexFileUntilACaseChangesAndIsRebuiltWithoutIt)
{
    const ScratchDir dir;
    const auto index = dir / "cache/cases.index";
    const auto file = dir.write("a.ltcase", caseOfDay(1, {.id = "A1"}));
    dir.write("b.ltcase", caseOfDay(2, {.id = "B2"}));
    const auto listed = [&] {
        CaseIndex history({dir.path()}, index);
        history.finish();
        return *history.cases();
    };
    const auto read = listed();
    ASSERT_EQ(read.size(), 2);

    // Only the index can still know the old name.
    const auto changedAt = last_write_time(file);
    dir.write("a.ltcase", caseOfDay(1, {.id = "Z9"}));
    last_write_time(file, changedAt);
    const auto kept = listed();
    EXPECT_EQ(kept.at(1).id, "A1");
    EXPECT_EQ(kept[1].condemned, read[1].condemned);
    EXPECT_EQ(kept[1].ends, read[1].ends);
    EXPECT_EQ(kept[1].searchText, read[1].searchText);

    dir.write("cache/cases.index", contentOf(index).substr(0, 80));
    EXPECT_EQ(listed().at(1).id, "Z9");
    remove(file);
    EXPECT_EQ(listed().size(), 1);
    EXPECT_THAT(contentOf(index), testing::Not(testing::HasSubstr("Z9")));
}

TEST(History, ReplacesTheIndexFileOfAnotherRelease)
{
    const ScratchDir dir;
    dir.write("a.ltcase", caseOfDay(1, {.id = "A1"}));
    const auto index = dir.write("cases.index", "an older heading\n");
    CaseIndex({dir.path()}, index).finish();
    EXPECT_THAT(contentOf(index),
                testing::AllOf(testing::HasSubstr("A1"), testing::Not(testing::HasSubstr("older"))));
}

TEST(History, ItsIndexFileIsPrivate)
{
    const ScratchDir dir;
    CaseIndex({dir.path()}, dir / "cases.index").finish();
    EXPECT_EQ(status(dir / "cases.index").permissions(), std::filesystem::perms{0600});
}

TEST(History, ListsTheLatestFirstAndDamagedFilesToo)
{
    const ScratchDir dir;
    dir.write("a.ltcase", caseOfDay(1, {.id = "A1"}));
    dir.write("b.jsonl", caseOfDay(3, {.id = "B2"}) + R"({"event":"torn)");
    dir.write("copy of a.ltcase", caseOfDay(1, {.id = "A1"}) + linesOf(2, {event::Noticed{}}));
    dir.write("cut.ltcase", caseOfDay(0, {.id = "C3"}) + "garbage\n");
    dir.write("log.jsonl", "{}\n");
#ifdef __linux__
    ASSERT_EQ(::mkfifo((dir / "pipe.ltcase").c_str(), 0600), 0);
#endif
    CaseIndex history({dir.path(), dir / ".", dir / "missing"});
    EXPECT_THAT(idsIn(history), ElementsAre("B2", "A1", "cut.ltcase: It is damaged at line 6."));
    EXPECT_EQ(history.cases()->at(1).path.filename(), "copy of a.ltcase");

    std::filesystem::remove(dir / "b.jsonl");
    dir.write("cut.ltcase", caseOfDay(0, {.id = "C3"}));
    dir.write("elsewhere/notes.ltcase", "my notes\n");
    history.refresh(dir / "elsewhere");
    EXPECT_THAT(idsIn(history), ElementsAre("notes.ltcase: It is not a LinkTriage case.", "A1", "C3"));
}

TEST(History, FindsACaseByHostSerialPortOrTicket)
{
    const ScratchDir dir;
    const CaseSummary found = summarise(dir.write("a.ltcase", caseOfDay(1, {.id = "A1"})));
    EXPECT_EQ(found.link, "node02 mlx5_0 port 1 to leaf1 port 2");
    for (const char* query : {"", "NODE02", "mt2041x", "leaf1 port 2", " hd-a1  node "})
        EXPECT_TRUE(found.matches(query)) << query;
    for (const char* query : {"node03", "leaf1 port 21", "leaf1 port 4", "node02 HD-B2"})
        EXPECT_FALSE(found.matches(query)) << query;
}

TEST(History, ReadsLinesLongerThanItsBuffer)
{
    const ScratchDir dir;
    const std::string lines =
        caseOfDay(1, {.id = "A1"}) + linesOf(1, {event::ToolRan{.out = std::string(700'000, 'x')},
                                                 event::PaperworkSet{{{"ticket", "after"}}}});
    EXPECT_EQ(summarise(dir.write("a.ltcase", lines)).ticket, "after");
}

TEST(Blacklist, KnowsAPartBySerialAndAPortByItsSwitch)
{
    const ScratchDir dir;
    dir.write("a.ltcase", caseOfDay(1, {.id = "A1"}));
    dir.write("b.ltcase", caseOfDay(2, {.id = "B2", .practice = Practice{}}, "SIM-C1234"));
    dir.write("c.ltcase", caseOfDay(0, {.id = "C3"}, "N/A"));
    CaseIndex history({dir.path()});
    history.finish();

    const CaseRecord record = CaseBuilder().record;
    const Blacklist list(history.condemned(), record);
    EXPECT_THAT(list.bySerial(" mt2041-x0017"), testing::Pointee(Field(&Condemned::caseId, "A1")));
    EXPECT_THAT(list.latest(Part::Cable, 3), ElementsAre(Field(&Condemned::serial, "MT2041X0017")));
    for (const char* serial : {"SIM-C1234", "N/A", ""})
        EXPECT_FALSE(list.bySerial(serial));
    EXPECT_THAT(list.byPort(record, 2), testing::Pointee(Field(&Condemned::caseId, "A1")));
    EXPECT_TRUE(list.byPort(record, std::nullopt, "P02"));
    EXPECT_FALSE(list.byPort(record, 3));

    LinkDescription link = sampleLink();
    link.link.farEnd->node = "renamed";
    EXPECT_TRUE(list.byPort(CaseBuilder(link).record, 2));
    link = sampleLink();
    link.link.farEnd->guid = "0x0000000000000099";
    EXPECT_FALSE(list.byPort(CaseBuilder(link).record, 2)) << "the switch was replaced";
    link.link.farEnd->guid.clear();
    EXPECT_TRUE(list.byPort(CaseBuilder(link).record, 2));

    const CaseRecord practice = CaseBuilder(sampleLink(), {.practice = Practice{}}).record;
    EXPECT_FALSE(Blacklist(history.condemned(), practice).byPort(practice, 2));
}

} // namespace
} // namespace lt::test
