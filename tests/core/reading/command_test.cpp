#include "expectations.h"
#include "support/process.h"
#include "support/programs.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::HasSubstr;

Finished readCommand(std::vector<std::string> arguments, std::string_view input = {})
{
    arguments.insert(arguments.begin(), {cli, "read"});
    return run(arguments, input);
}

TEST(ReadCommand, ComparesAFileWithStandardInput)
{
    const auto done =
        readCommand({toolOutput / "ibdiagnet--pm.txt", "-", "--json"},
                    "Port=1 Lid=0x0011 GUID=0x248a070300dd0011\nsymbol_error_counter=0x00000200\n");
    ASSERT_EQ(done.status, 0) << done.err;
    EXPECT_EQ(json::parse(done.out)["ports"][0]["deltas"]["symbol_error"], 12);
}

TEST(ReadCommand, SaysWhichPortWhatTroubleAndWhatNext)
{
    const auto done = readCommand({toolOutput / "ibqueryerrors--saturated_quoted.txt"});
    EXPECT_EQ(done.status, 0);
    EXPECT_THAT(done.out, HasSubstr("physical trouble on leaf3 port 11."));
    EXPECT_THAT(done.out, HasSubstr("totals since an unknown time"));
    EXPECT_THAT(done.out, HasSubstr("Next: Leave this cable alone"));
}

TEST(ReadCommand, RefusesBadInputWithTheCause)
{
    const ScratchDir dir;
    ASSERT_TRUE(writeFileAtomically(dir / "huge", ""));
    std::filesystem::resize_file(dir / "huge", reading::mostBytes + 1);
    const std::map<std::string, std::string> causes = {{"-", "mx_counters"},
                                                       {dir / "missing", "No such file"},
                                                       {dir.path(), "directory"},
                                                       {dir / "huge", "64 MiB"},
                                                       {"/dev/zero", "64 MiB"}};
    for (const auto& [path, cause] : causes) {
        const auto done = readCommand({path, "--json"}, "Dear helpdesk,\n");
        EXPECT_EQ(done.status, 2) << path;
        EXPECT_EQ(done.out, "");
        EXPECT_THAT(done.err, HasSubstr(cause));
    }
}

} // namespace
} // namespace lt::test
