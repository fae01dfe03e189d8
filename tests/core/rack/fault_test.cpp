#include "labs/ibsim_lab.h"
#include "labs/sshd_lab.h"
#include "support/observer.h"

namespace lt::test {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

TEST(Faults, AFrozenBastionIsNoticedWithAndWithoutTheProbeAndAsksOnce)
{
    const IbsimLab nodes;
    const SshdLab gate("PubkeyAuthentication no");
    const ScratchDir dir;
    const auto gateLines = contentOf(gate.sshConfig());
    const auto config =
        dir.write("config", "Host gate" + gateLines.substr(gateLines.find('\n')) +
                                "Host node*\nProxyJump gate\n" + contentOf(nodes.sshConfig()));
    Observer byProbe({"node02", "node01", config, builtProbe});
    ASSERT_TRUE(byProbe.until([&] { return !byProbe.questions.empty(); }));
    byProbe.rack->answerLogin(gate.password());
    Observer byTools({.host = "node03", .sshConfig = config, .useProbe = false});
    ASSERT_TRUE(byProbe.watch({"ibsim0"}));
    ASSERT_TRUE(byTools.watch({"ibsim0"}));

    gate.freeze();
    for (Observer* seen : {&byProbe, &byTools}) {
        ASSERT_TRUE(seen->until([&] { return !seen->losses.empty(); }));
        EXPECT_THAT(seen->losses.back().cause, HasSubstr("for 5 s"));
    }
    gate.thaw();
    EXPECT_TRUE(byProbe.untilSamples(3));
    EXPECT_TRUE(byTools.untilSamples(1));
    EXPECT_THAT(byProbe.questions, SizeIs(1));
    EXPECT_THAT(byTools.questions, SizeIs(0));
}

TEST(Faults, ANodeThatRestartsIsReadAgainAndOneThatIsCutOffEndsAllItself)
{
    const SshdLab lab(SshdLab::withSudo);
    Observer byProbe({"node", "", lab.sshConfig(), builtProbe});
    Observer byTools({.host = "node", .sshConfig = lab.sshConfig(), .useProbe = false});
    for (Observer* seen : {&byProbe, &byTools})
        ASSERT_TRUE(seen->watch({"lab0"}));

    lab.cut();
    for (Observer* seen : {&byProbe, &byTools})
        ASSERT_TRUE(seen->until([&] {
            return !seen->losses.empty() && seen->losses.back().cause.ends_with("refused the connection.");
        }));
    lab.restart();
    for (Observer* seen : {&byProbe, &byTools})
        ASSERT_TRUE(seen->untilSamples(2));

    byProbe.rack->runTool({"long", "echo $$ >tool; exec sleep 600", Seconds(600)});
    ASSERT_TRUE(eventually([&] { return !readFile(lab.dir() / "home/tool").value_or("").empty(); }));
    const auto started = contentOf(lab.dir() / "logins") + contentOf(lab.dir() / "home/tool");
    lab.freeze();
    EXPECT_FALSE(allEnded(started));
    EXPECT_TRUE(eventually([&] { return allEnded(started); }));
}

} // namespace
} // namespace lt::test
