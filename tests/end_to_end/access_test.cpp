#include "casefile/case_file.h"
#include "ibsim_case.h"
#include "labs/sshd_lab.h"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Access, ASleepIsAGapAtTheRightTimeAndItsErrorsAreInNoSecond)
{
    IbsimCase lab({}, R"({"settle_seconds":1,"mpi_check":false})");
    CliSession session(lab.arguments());
    const auto secondsSince = [&](Instant from) {
        for (const auto deadline = steadyNow() + patience; steadyNow() < deadline;) {
            if (const auto record = readCase(lab.dir / "case");
                record && record->secondsUntil > from + Seconds(1))
                return record->intervals;
            session.process().readLine(Milliseconds(200));
        }
        throw std::runtime_error("no readings came: " + session.process().errors());
    };
    secondsSince({});
    session.process().signal(SIGSTOP);
    const Instant asleep = steadyNow();
    std::this_thread::sleep_for(Seconds(2));
    lab.lab.console({R"(PerformanceSet "leaf1"[2] PortCounters.SymbolErrorCounter=500)"});
    std::this_thread::sleep_for(Seconds(4));
    const Instant awake = steadyNow();
    session.process().signal(SIGCONT);

    for (const Interval& second : secondsSince(awake + Seconds(1))) {
        if (!second.isSecond())
            continue;
        EXPECT_FALSE(second.from > asleep && second.until() < awake);
        EXPECT_EQ(second.ends[End::Far].rises.of("symbol_error"), 0);
    }
    EXPECT_THAT(contentOf(lab.dir / "case"), HasSubstr("this computer was asleep"));
}

TEST(Access, ACaseFileReachesNoMachineThatTheUserHasNotNamed)
{
    IbsimCase lab({{Unit{Part::Cable}, {End::Far}}});
    const auto resume = [&](const std::vector<std::string>& more) {
        auto argv = lab.arguments(more);
        argv.insert(argv.begin(), {"setsid", "-w", cli, "diagnose", "--json"});
        const Finished ran = run(argv);
        EXPECT_EQ(ran.status, 0) << ran.err;
        return ran.out;
    };
    resume({"--peer", "node01", "--switch", "node03:swp1"});
    EXPECT_EQ(readCase(lab.dir / "case").value().opening.target.linuxSwitch, "node03:swp1");

    // `ssh -G` runs this for each host that is looked up.
    const auto reached = lab.dir.write("reached", "");
    ASSERT_TRUE(writeFileAtomically(lab.lab.sshConfig(), "Match exec \"echo %n >>" + reached.string() +
                                                             "\"\n" + contentOf(lab.lab.sshConfig())));
    EXPECT_THAT(resume({}), AllOf(HasSubstr("--peer node01"), HasSubstr("--switch node03:swp1")));
    EXPECT_EQ(contentOf(reached), "node02\n");
    resume({"--peer", "node01"});
    EXPECT_EQ(contentOf(reached), "node02\nnode02\nnode01\n");

    resume({"--peer", "node04"});
    EXPECT_EQ(contentOf(reached), "node02\nnode02\nnode01\nnode02\nnode04\n");
    EXPECT_EQ(readCase(lab.dir / "case").value().opening.target.peer, "node04");
}

TEST(Access, WithoutATerminalEachQuestionIsAnError)
{
    const SshdLab lab(SshdLab::withSudo);
    const ScratchDir dir;
    const auto complaint = [&](const std::string& settings) {
        const Finished ran = run({"setsid", "-w", cli, "diagnose", "node", "--sudo", "--case", dir / "case",
                                  "-F", dir.write("config", settings + "\n" + contentOf(lab.sshConfig()))},
                                 "yes\n" + lab.password() + "\n");
        EXPECT_EQ(ran.status, 1);
        return ran.err;
    };
    EXPECT_THAT(complaint("UserKnownHostsFile " + (dir / "none").string()), HasSubstr("not trusted"));
    EXPECT_THAT(complaint("PubkeyAuthentication no"), HasSubstr("no answer was given"));
    EXPECT_THAT(complaint(""), HasSubstr("sudo needs a password"));
}

} // namespace
} // namespace lt::test
