// Cases that release 0.1.0 wrote, beside the JSON that it gave for each.

#include "cli_session.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

#include <regex>

namespace lt::test {
namespace {

const std::filesystem::path formatOneFolder = LINKTRIAGE_SOURCE_DIR "/tests/fixtures/format-1";

struct OldCase {
    std::string name;
    std::string mended = "^$"; ///< Matches the JSON pointers of the values that 0.1.0 got wrong.
};

void expectSameApartFromAddedKeys(const json::Value& then, const json::Value& now, const std::string& mended)
{
    const std::regex mayDiffer(mended + "|/reported_by|/versions/1/version");
    for (const auto& change : json::Value::diff(then, now)) {
        const std::string path = change["path"];
        const bool addedKey = change["op"] == "add" && !std::regex_search(path, std::regex("/(-|\\d+)$"));
        EXPECT_TRUE(addedKey || std::regex_match(path, mayDiffer)) << change.dump();
    }
}

class FormatOne : public testing::TestWithParam<OldCase> {};

TEST_P(FormatOne, ShowsAndReportsAsItDid)
{
    const SettingsDir dir;
    const std::string stored = contentOf(formatOneFolder / (GetParam().name + ".ltcase"));
    const auto caseFile = dir.write("old.ltcase", stored);
    const auto then = json::parse(contentOf(formatOneFolder / (GetParam().name + ".json")));

    expectSameApartFromAddedKeys(then, shownOf(caseFile), GetParam().mended);
    outputOf(run({cli, "report", caseFile, "-o", dir / "report.json"}));
    expectSameApartFromAddedKeys(then, json::parse(contentOf(dir / "report.json")), GetParam().mended);
    EXPECT_EQ(contentOf(caseFile), stored);
}

INSTANTIATE_TEST_SUITE_P(Released, FormatOne,
                         testing::ValuesIn(std::vector<OldCase>{{"live"},
                                                                {"masked"},
                                                                {"phone"},
                                                                {"typed-far-count"},
                                                                {"corrected-port"},
                                                                {"corrected-bits"},
                                                                {"open-live"},
                                                                {"open-phone"},
                                                                {"open-practice"}}),
                         [](const auto& each) {
                             return std::regex_replace(each.param.name, std::regex("-"), "_");
                         });

} // namespace
} // namespace lt::test
