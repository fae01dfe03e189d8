#include "labs/ibsim_lab.h"
#include "support/observer.h"

namespace lt::test {
namespace {

/// Prints the ids of a child that ignores SIGTERM, and of one in a process group of its own.
constexpr const char* stubbornChildren =
    "(trap '' TERM; exec sleep 600) & echo $!; timeout 600 sleep 600 & echo $!";

class NodeTools : public testing::Test {
protected:
    IbsimLab lab;
    Observer seen{{"node02", "", lab.sshConfig(), builtProbe}};
};

TEST_F(NodeTools, EachIsAnsweredWhileTheSamplesGoOn)
{
    seen.rack->runTool({"early", "cat; echo \"it's $((6 * 7))!\"\necho oops >&2; exit 3"});
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    seen.rack->runTool({"waits", "until [ -e \"$HOME/go\" ]; do sleep 0.1; done"});
    seen.rack->runTool({"hangs", stubbornChildren + std::string("; wait"), Seconds(2)});
    seen.rack->runTool({"leaves", stubbornChildren});
    seen.rack->runTool({"floods", "yes"});
    seen.rack->runTool({"long", std::string(200'000, ' ')});
    ASSERT_TRUE(seen.until([&] { return seen.tools.size() == 5; }));
    ASSERT_TRUE(seen.untilSamples(3));
    lab.run("node02", "touch \"$HOME/go\"");
    ASSERT_TRUE(seen.until([&] { return seen.tools.contains("waits"); }));

    EXPECT_EQ(seen.tools["waits"].status, 0);
    EXPECT_EQ(seen.tools["early"].status, 3);
    EXPECT_EQ(seen.tools["early"].out, "it's 42!\n");
    EXPECT_THAT(seen.tools["early"].err, testing::EndsWith("oops\n"));
    EXPECT_EQ(seen.tools["hangs"].status, std::nullopt);
    EXPECT_EQ(seen.tools["hangs"].failure, "It did not finish within 2 s.");
    EXPECT_TRUE(eventually([&] { return allEnded(seen.tools["hangs"].out); }));
    EXPECT_EQ(seen.tools["leaves"].status, 0);
    EXPECT_TRUE(eventually([&] { return allEnded(seen.tools["leaves"].out); }));
    EXPECT_EQ(seen.tools["floods"].status, std::nullopt);
    EXPECT_EQ(seen.tools["floods"].out.size(), mostToolOutput);
    EXPECT_EQ(seen.tools["long"].failure, "The script is too long.");
    EXPECT_THAT(seen.losses, testing::IsEmpty());
}

TEST_F(NodeTools, NoneOutlivesTheRack)
{
    const auto home = lab.dir() / "node02/home";
    seen.rack->runTool({"hangs",
                        std::string("cd; trap 'touch tidied' TERM; { ") + stubbornChildren +
                            "; } >draft; mv draft ids; wait",
                        Seconds(600)});
    ASSERT_TRUE(seen.until([&] { return exists(home / "ids"); }));
    EXPECT_FALSE(allEnded(contentOf(home / "ids")));
    seen.rack.reset();
    EXPECT_TRUE(eventually([&] { return allEnded(contentOf(home / "ids")); }));
    EXPECT_TRUE(exists(home / "tidied"));
}

} // namespace
} // namespace lt::test
