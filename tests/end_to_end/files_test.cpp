#include "support/process.h"
#include "support/programs.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

class FilesAndStreams : public testing::Test {
protected:
    /// Runs shell commands in the scratch folder, where `lt` is the command line.
    Finished shell(const std::string& commands) const
    {
        return run({"sh", "-c", R"(cd "$1"; lt() { "$0" "$@"; }; )" + commands, cli, dir.path()}, {},
                   {{"XDG_CONFIG_HOME", dir / "settings"}, {"HOME", dir.path()}});
    }

    ScratchDir dir;
    /// Every login fails at once, and reaches no network.
    std::filesystem::path config = dir.write("config", "Host *\n  ProxyCommand false\n");
};

TEST_F(FilesAndStreams, ANewCaseIsPrivate)
{
    ASSERT_EQ(shell("umask 022; lt diagnose --demo bad-cable --case x.ltcase").status, 0);
    EXPECT_EQ(std::filesystem::status(dir / "x.ltcase").permissions(), std::filesystem::perms{0600});
}

TEST_F(FilesAndStreams, ClosedStreamsLeaveTheCaseIntact)
{
    const std::string diagnose = "lt diagnose --demo bad-cable --case x.ltcase ";
    for (const auto& [closing, status] :
         {std::pair{">&-", 1}, {"<&-", 0}, {"2>&-", 0}, {"<&- >&- 2>&-", 1}}) {
        std::filesystem::remove(dir / "x.ltcase");
        for (int run = 0; run < 2; ++run) {
            EXPECT_EQ(shell(diagnose + closing).status, status) << closing;
            EXPECT_EQ(shell(diagnose + "&& lt show x.ltcase").status, 0) << closing;
        }
    }
}

TEST_F(FilesAndStreams, TheProbeEndsWhereAStreamIsClosed)
{
    EXPECT_EQ(shell(builtProbe.string() + " <&-").status, 0);
    Process probe({"sh", "-c", R"(exec "$0" >&-)", builtProbe});
    EXPECT_EQ(probe.wait(), 1);
    EXPECT_THAT(probe.errors(), testing::HasSubstr("The output was closed."));
}

TEST_F(FilesAndStreams, EndlessAndHugeInputIsRefused)
{
    dir.write("commas.csv", "Host,Rack\n" + std::string(2'000'000, ','));
    ASSERT_EQ(shell("{ echo Host,Rack; yes a,b | head -n 250001; } >rows.csv").status, 0);
    for (const auto& [command, words] : {std::pair{"show /dev/zero", "larger than 64 MiB"},
                                         {"inventory /dev/zero", "larger than 64 MiB"},
                                         {"survey -F config --hostfile /dev/zero", "larger than 16 MiB"},
                                         {"templates /dev/zero", "larger than 1 MiB"},
                                         {"read - --settings /dev/zero", "larger than 1 MiB"},
                                         {"inventory commas.csv", "line 2 has more than 16,384 cells"},
                                         {"inventory rows.csv", "more than 250,000 rows"}}) {
        const Finished refused = shell(std::string("lt ") + command);
        EXPECT_EQ(refused.status, 2) << command;
        EXPECT_THAT(refused.err, testing::HasSubstr(words));
    }
}

TEST_F(FilesAndStreams, TheHistoryHasAVerdictThatLacksItsLineBreak)
{
    ASSERT_EQ(shell(R"(yes '{"done":true}' | lt diagnose --demo bad-cable --seed 1 --case c --json)").status,
              0);
    EXPECT_THAT(shell("sed '/^{.event.:.verdict/q' c | head -c -1 >n.ltcase; lt history --json").out,
                testing::HasSubstr(R"("verdict":"faulty")"));
}

TEST_F(FilesAndStreams, AnInventoryWithoutRacksStillWarnsOfAnotherPortOnce)
{
    dir.write("site.csv", "Host,Switch,Port label\nnode02,leaf1,7\n");
    for (int run = 0; run < 2; ++run)
        ASSERT_EQ(shell("lt diagnose --demo bad-cable --case x.ltcase --inventory site.csv").status, 0);
    EXPECT_EQ(shell("grep -c inventory-differs x.ltcase").out, "1\n");
}

TEST_F(FilesAndStreams, ASurveyNeverReplacesWhatItReads)
{
    dir.write("hosts.csv", "gone1\n");
    dir.write("ours.json", "{}");
    for (const char* out : {"./hosts.csv", "ours.json"}) {
        const Finished refused =
            shell(std::string("lt survey -F config --hostfile hosts.csv --settings ours.json -o ") + out);
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, testing::HasSubstr("a file that LinkTriage reads"));
    }
}

TEST_F(FilesAndStreams, ASurveySaysEarlyThatNoLoginWorks)
{
    Process survey({cli, "survey", "gone[00001-20000]", "-F", config});
    ASSERT_TRUE(eventually([&] { return survey.errors().ends_with('\n'); }));
    EXPECT_THAT(
        survey.errors(),
        testing::HasSubstr("No login has worked so far. Hosts tried: 5. Still to try: 19,995. gone0000"));
}

} // namespace
} // namespace lt::test
