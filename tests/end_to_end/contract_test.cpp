#include "cli_session.h"
#include "labs/sshd_lab.h"

#include <gmock/gmock.h>

#include <csignal>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Diagnose, TakesAPracticeCaseToAReport)
{
    const ScratchDir dir;
    CliSession session({"--demo", "bad-port", "--seed", "1", "--case", dir / "case"});
    const auto verdict = session.finish();
    EXPECT_EQ(session.process().wait(), 0);
    EXPECT_EQ(verdict["verdict"], "faulty");
    EXPECT_EQ(verdict["parts"], json::Value({"switch_port"}));
    EXPECT_GT(verdict["confidence"], 0.95);
    EXPECT_THAT(session.progress(), HasSubstr(R"({"do":"fit","part":"switch_port","unit":0,"port":2,)"));

    const auto shown = shownOf(dir / "case");
    EXPECT_EQ(shown["verdict"], "faulty");
    EXPECT_EQ(shown["parts"], verdict["parts"]);
    EXPECT_GE(shown["trials"].size(), 4);

    EXPECT_THAT(pdfTextOf(dir / "case", {"--set", "ticket=HD-7", "--set", "technician=Night shift"}),
                AllOf(HasSubstr("SIMULATED"), HasSubstr("leaf1 port 2 is faulty"), HasSubstr("HD-7"),
                      HasSubstr("Night shift")));
    EXPECT_THAT(pdfTextOf(dir / "case", {"--set", "rma_number=R=12"}),
                AllOf(HasSubstr("HD-7"), HasSubstr("R=12")));
    EXPECT_EQ(CliSession({"--demo", "bad-port", "--case", dir / "case"}).next(), verdict);
}

TEST(Diagnose, RepeatsThePendingStepAfterEndOfInputOrAKill)
{
    const ScratchDir dir;
    const std::vector<std::string> arguments{"--demo", "bad-cable", "--case", dir / "case"};
    CliSession first(arguments);
    first.next();
    first.process().writeLine(R"({"done":true})");
    const auto pending = first.next();
    first.process().closeInput();
    EXPECT_EQ(first.process().wait(), 0);
    EXPECT_TRUE(shownOf(dir / "case")["verdict"].is_null());

    CliSession second(arguments);
    EXPECT_EQ(second.next(), pending);
    second.process().signal(SIGKILL);
    second.process().wait();
    EXPECT_EQ(CliSession(arguments).finish()["parts"], json::Value({"cable"}));
}

TEST(Diagnose, StopGivesTheVerdictSoFar)
{
    const ScratchDir dir;
    const Finished stopped = run({cli, "diagnose", "--demo", "bad-cable", "--case", dir / "case", "--json"},
                                 "{\"done\":false}\n{\"stop\":true}\n");
    EXPECT_EQ(stopped.status, 0);
    EXPECT_THAT(stopped.out,
                AllOf(HasSubstr(R"("step":2)"), HasSubstr(R"({"verdict":"inconclusive","parts":[])")));
}

TEST(Diagnose, SpeaksPlainlyToAPersonAndRevealsTheMystery)
{
    const ScratchDir dir;
    const Finished cured =
        run({cli, "diagnose", "--demo", "dirty-connector", "--case", dir / "a", "--accept-minutes", "1"},
            "what?\n\n");
    EXPECT_THAT(cured.out, AllOf(HasSubstr("Step 1: Unplug both ends"), HasSubstr("reseating cured it"),
                                 HasSubstr("bit error rate is below")));
    EXPECT_THAT(run({cli, "diagnose", "--demo", "mystery", "--case", dir / "b"}, "stop\n").out,
                HasSubstr("secret: "));
}

TEST(Cli, BadInputGetsItsCauseAndRemedy)
{
    const ScratchDir dir;
    const std::string notes = dir.write("notes", "mine\n");
    const std::string open = dir / "open";
    run({cli, "diagnose", "--demo", "bad-cable", "--case", open});
    struct Mistake {
        std::vector<std::string> arguments;
        std::string message;
        int status = 2;
    };
    for (Mistake mistake : std::vector<Mistake>{
             {{}, "subcommand"},
             {{"diagnose", "--case", dir / "new"}, "Give a HOST"},
             {{"diagnose", "--demo", "bad-luck", "--case", dir / "new"}, "Choose bad-cable"},
             {{"diagnose", "--demo", "healthy", "--case", dir / "new", "--spare-cables", "-1"},
              "--spare-cables"},
             {{"diagnose", "--demo", "healthy", "--case", dir / "new", "--thresholds-us", "0"},
              "--thresholds-us"},
             {{"diagnose", "--demo", "healthy", "--case", dir / "missing/case"},
              "folder that you can write to",
              1},
             {{"diagnose", "--demo", "healthy", "--case", notes}, "not a LinkTriage case"},
             {{"diagnose", "--demo", "healthy", "--case", open}, "diagnose --demo bad-cable"},
             {{"diagnose", "--demo", "bad-cable", "--case", open, "--json"},
              R"(Send one like {"done":true})"},
             {{"show", dir / "absent"}, "No such file"},
             {{"report", open, "-o", dir / "out.doc"}, ".pdf"},
             {{"report", open, "-o", dir / "out.txt", "--set", "ticket"}, "--set ticket=12345"},
             {{"report", open, "-o", dir / "missing/out.pdf"}, "Can't write", 1}}) {
        mistake.arguments.insert(mistake.arguments.begin(), cli);
        const Finished refused = run(mistake.arguments, "maybe\n");
        EXPECT_EQ(refused.status, mistake.status) << mistake.message;
        EXPECT_THAT(refused.err, HasSubstr(mistake.message));
    }
    EXPECT_FALSE(std::filesystem::exists(dir / "new"));
    EXPECT_EQ(contentOf(notes), "mine\n");
}

TEST(Cli, NodesThatCannotBeTestedAreExplainedAndLeaveNoCase)
{
    const ScratchDir dir;
    const auto errorFrom = [&](const SshdLab& lab) {
        const Finished failed =
            run({cli, "diagnose", "node", "-F", lab.sshConfig(), "--case", dir / "case", "--json"});
        EXPECT_EQ(failed.status, 1);
        EXPECT_FALSE(std::filesystem::exists(dir / "case"));
        return failed.err;
    };
    const SshdLab plain;
    EXPECT_THAT(errorFrom(plain), HasSubstr("has no InfiniBand, "));
    plain.cut();
    EXPECT_THAT(errorFrom(plain), HasSubstr("refused"));
    EXPECT_THAT(errorFrom(SshdLab("DenyUsers tech")), HasSubstr("login"));
}

} // namespace
} // namespace lt::test
