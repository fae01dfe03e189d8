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

TEST(Faults, RacksShareALoginThroughAClosedQuestionAndARestart)
{
    const SshdLab lab("PubkeyAuthentication no");
    const NodeAccess access{.host = "node", .sshConfig = lab.sshConfig(), .useProbe = false, .device = "lo"};
    Observer closed(access);
    ASSERT_TRUE(closed.until([&] { return !closed.questions.empty(); }));
    Observer first(access);
    Observer second(access);
    for (Observer* seen : {&first, &second})
        ASSERT_TRUE(seen->until([&] { return seen->progress.size() > 1; }));
    EXPECT_THAT(first.progress.back(), HasSubstr("Waiting to share a login to node"));

    std::size_t answered = 0;
    const auto answerUntil = [&](const std::function<bool(const Observer&)>& holds) {
        return eventually([&] {
            for (Observer* seen : {&first, &second}) {
                std::ignore = seen->until([] { return true; });
                if (!std::exchange(seen->questions, {}).empty()) {
                    ++answered;
                    seen->rack->answerLogin(lab.password());
                }
            }
            return holds(first) && holds(second);
        });
    };
    closed.rack.reset();
    ASSERT_TRUE(answerUntil([](const Observer& seen) { return !seen.ports.empty(); }));
    EXPECT_EQ(answered, 1);
    EXPECT_EQ(countOf("Accepted password", lab.log()), 1);

    for (Observer* seen : {&first, &second})
        ASSERT_TRUE(seen->watch({seen->ports[0].endpoint.device, seen->ports[0].endpoint.port}));
    lab.cut();
    ASSERT_TRUE(answerUntil([](const Observer& seen) { return !seen.losses.empty(); }));
    first.links.clear();
    second.links.clear();
    lab.restart();
    ASSERT_TRUE(answerUntil([](const Observer& seen) { return !seen.links.empty(); }));
    EXPECT_EQ(answered, 2);

    first.rack.reset();
    EXPECT_TRUE(second.untilSamples(3));
    EXPECT_THAT(second.questions, SizeIs(0));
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
