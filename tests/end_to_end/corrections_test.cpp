#include "ibsim_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(CorrectingByScript, TheContractsLinesInTheLab)
{
    IbsimCase lab({{Unit{Part::Cable}, {End::Far}}});
    CliSession session(lab.arguments());
    const auto after = [&](const std::string& line) {
        session.process().writeLine(line);
        return session.next();
    };
    ASSERT_EQ(session.next()["id"], "node-unchecked");
    ASSERT_EQ(after(R"({"done":true})")["do"], "reseat");
    EXPECT_EQ(after(R"({"undo":true})")["do"], "reseat") << "there is nothing to undo";
    EXPECT_THAT(session.progress(), HasSubstr(R"("progress":"refused")"));
    EXPECT_EQ(after(R"({"spares":{"cable":3}})")["do"], "reseat");

    lab.technician.perform({.kind = StepKind::Fit, .unit = Unit{Part::SwitchPort, 1}, .port = 6});
    json::Value step = after(R"({"did":"fit","part":"switch_port","port":6})");
    for (; step.value("part", "") != "cable"; step = after(R"({"done":true})"))
        lab.technician.perform(CliSession::stepIn(step));
    lab.technician.perform({.kind = StepKind::Reseat});
    after(R"({"done":true})");
    EXPECT_EQ(after(R"({"undo":true})")["unit"], step["unit"]);
    EXPECT_EQ(after(R"({"stop":true})")["verdict"], "inconclusive");
    ASSERT_EQ(session.process().wait(), 0);

    EXPECT_EQ(lab.finish({"--reopen"})["parts"], json::Value({"cable"})) << lab.progress;
    EXPECT_THAT(outputOf(run({cli, "show", lab.dir / "case"})), HasSubstr("Moved to leaf1 port 6"));
}

TEST(CorrectingInTheTerminal, APersonsWordsOnThePracticeRack)
{
    const SettingsDir dir;
    Process terminal({cli, "diagnose", "--demo", "bad-cable", "--seed", "1", "--case", dir / "case"});
    std::vector<std::string> words{"help", "did kable 1", "Did cable 2 and port 7", "choose cable 0",
                                   "",     "undo"};
    std::string heard;
    while (const auto line = terminal.readLine()) {
        heard += *line + '\n';
        if (line->find("Type help.") == std::string::npos)
            continue;
        terminal.writeLine(words.empty() ? "yes" : words.front());
        words.erase(words.begin(), words.begin() + (words.empty() ? 0 : 1));
    }
    EXPECT_EQ(terminal.wait(), 0) << terminal.errors();
    EXPECT_THAT(heard, AllOf(HasSubstr("correct 3 reseat"), HasSubstr("Can't use the line 'did kable 1'"),
                             HasSubstr("Spare cable 2 and Port 7"), HasSubstr("You chose this step."),
                             HasSubstr("The cable is faulty.")));
}

} // namespace
} // namespace lt::test
