#include "labs/ibsim_lab.h"
#include "labs/sshd_lab.h"
#include "observer.h"
#include "rack/probe_files.h"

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
    ASSERT_TRUE(waitUntil([&] { return !readFile(lab.dir() / "home/tool").value_or("").empty(); }));
    const auto started = contentOf(lab.dir() / "logins") + contentOf(lab.dir() / "home/tool");
    lab.freeze();
    EXPECT_FALSE(allEnded(started));
    EXPECT_TRUE(waitUntil([&] { return allEnded(started); }));
}

TEST(Probes, AreFoundForEachMachineWithTheInstalledOnesFirst)
{
    const ScratchDir prefix;
    auto header = contentOf(builtProbe).substr(0, 64);
    const auto put = [&](const std::string& folder, unsigned char machine) {
        header[18] = static_cast<char>(machine); // e_machine
        return prefix.write(folder + "/linktriage-probe", header);
    };
    EXPECT_THAT(findProbes(prefix / "bin"), SizeIs(0));
    const auto beside = put("bin", 62);
    EXPECT_EQ(findProbes(prefix / "bin").at(0).path, beside);
    const auto arm = put("libexec/linktriage/probes/aarch64", 183);
    const auto intel = put("libexec/linktriage/probes/x86_64", 62);
    const auto found = findProbes(prefix / "bin");
    ASSERT_THAT(found, SizeIs(2));
    EXPECT_EQ(std::pair(found[0].machine, found[0].path), std::pair(std::string("aarch64"), arm));
    EXPECT_EQ(std::pair(found[1].machine, found[1].path), std::pair(std::string("x86_64"), intel));
}

} // namespace
} // namespace lt::test
