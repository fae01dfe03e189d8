// Stored cases of each format, beside the JSON that the program that wrote them gave.

#include "base/files.h"
#include "ibsim_case.h"
#include "support/phone_technician.h"

#include <gmock/gmock.h>

#include <regex>

namespace lt::test {
namespace {

const std::filesystem::path formatOneFolder = LINKTRIAGE_SOURCE_DIR "/tests/fixtures/format-1";

void expectSameApartFromAddedKeys(const json::Value& then, const json::Value& now)
{
    const std::regex mayDiffer("/reported_by|/versions/1/version");
    for (const auto& change : json::Value::diff(then, now)) {
        const std::string path = change["path"];
        const bool addedKey = change["op"] == "add" && !std::regex_search(path, std::regex("/(-|\\d+)$"));
        EXPECT_TRUE(addedKey || std::regex_match(path, mayDiffer)) << change.dump();
    }
}

class StoredCase : public testing::TestWithParam<std::string> {};

TEST_P(StoredCase, ShowsAndReportsAsItDid)
{
    const SettingsDir dir;
    const std::string stored = contentOf(formatOneFolder.parent_path() / (GetParam() + ".ltcase"));
    const auto caseFile = dir.write("old.ltcase", stored);
    const auto then = json::parse(contentOf(formatOneFolder.parent_path() / (GetParam() + ".json")));

    expectSameApartFromAddedKeys(then, shownOf(caseFile));
    outputOf(run({cli, "report", caseFile, "-o", dir / "report.json"}));
    expectSameApartFromAddedKeys(then, json::parse(contentOf(dir / "report.json")));
    EXPECT_EQ(contentOf(caseFile), stored);
}

INSTANTIATE_TEST_SUITE_P(Fixtures, StoredCase,
                         testing::Values("format-1/live", "format-1/masked", "format-1/phone",
                                         "format-1/typed-far-count", "format-1/corrected-port",
                                         "format-1/corrected-bits", "format-1/open-live",
                                         "format-1/open-phone", "format-1/open-practice", "format-2/live",
                                         "format-2/watch", "format-2/corrected"),
                         [](const auto& each) {
                             return std::regex_replace(each.param, std::regex("[-/]"), "_");
                         });

/// An open case, which goes on under format 2 with its earlier lines as they were.
struct Resumed {
    Resumed(const std::string& name, std::filesystem::path path)
        : stored(contentOf(formatOneFolder / (name + ".ltcase"))), file(std::move(path))
    {
        EXPECT_TRUE(writeFileAtomically(file, stored));
    }

    void expectUpgraded() const
    {
        std::string marked = stored;
        marked.replace(marked.find(R"("format":1)"), 10, R"("format":2)");
        EXPECT_TRUE(contentOf(file).starts_with(marked));
        EXPECT_EQ(shownOf(file)["parts"], json::Value({"cable"}));
    }

    std::string stored;
    std::filesystem::path file;
};

TEST(OpenFormatOne, APracticeCaseReachesItsVerdict)
{
    const SettingsDir dir;
    const Resumed old("open-practice", dir / "case");
    CliSession({"--demo", "bad-cable", "--case", old.file}).finish();
    old.expectUpgraded();
}

TEST(OpenFormatOne, ALiveCaseReachesItsVerdict)
{
    IbsimCase lab({{Unit{Part::Cable}, {End::Far}}});
    const Resumed old("open-live", lab.dir / "case");
    lab.finish({"--peer", "node01"});
    old.expectUpgraded();
}

TEST(OpenFormatOne, ACaseByPhoneReachesItsVerdict)
{
    const SettingsDir dir;
    const Resumed old("open-phone", dir / "case");
    PhoneTechnician person(Unit{Part::Cable}, End::Far, 9);
    CliSession session({"node02", "--by-phone", "infiniband", "--case", old.file});
    for (auto line = session.next(); line.contains("do"); line = session.next()) {
        const std::string typed = person.perform(CliSession::stepIn(line), steadyNow());
        session.process().writeLine(typed.empty() ? R"({"done":true})" : json::dump({{"text", typed}}));
    }
    old.expectUpgraded();
}

TEST(OpenFormatOne, PaperworkAloneLeavesItsFormat)
{
    const SettingsDir dir;
    const Resumed old("live", dir / "case");
    outputOf(run({cli, "report", old.file, "-o", dir / "report.txt", "--set", "ticket=HD-7"}));
    EXPECT_TRUE(contentOf(old.file).starts_with(old.stored));
    EXPECT_EQ(shownOf(old.file)["paperwork"]["ticket"], "HD-7");
}

} // namespace
} // namespace lt::test
