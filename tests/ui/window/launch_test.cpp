#include "desk.h"

namespace lt::test {
namespace {

using testing::HasSubstr;

Finished runWithoutDisplay(std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(), LINKTRIAGE_BIN_DIR "/linktriage");
    return run(arguments, {}, {{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}, {"QT_QPA_PLATFORM", ""}});
}

TEST(WindowLaunch, AnswersUsageWithoutADisplay)
{
    const auto expect = [](const std::vector<std::string>& arguments, int status, const std::string& words) {
        const Finished finished = runWithoutDisplay(arguments);
        EXPECT_EQ(finished.status, status) << words;
        EXPECT_THAT(status == 0 ? finished.out : finished.err, HasSubstr(words));
    };
    expect({"--help"}, 0, "--demo");
    expect({"--version"}, 0, LINKTRIAGE_VERSION);
    expect({"--colour"}, 2, "--colour");
    expect({"--demo", "bad-luck"}, 2, "bad-cable");
    expect({"node02", "--demo"}, 2, "--demo");
    expect({"a.ltcase", "--case", "b.ltcase"}, 2, "Two case files");
    expect({"--demo"}, 1, "no display");
}

TEST(WindowLaunch, DemoOpensStraightIntoACaseThatOutlivesAKill)
{
    const ScratchDir dir;
    const auto caseFile = dir / "demo.ltcase";
    Desk desk;
    desk.open();
    {
        const Process program({LINKTRIAGE_BIN_DIR "/linktriage", "--demo", "--case", caseFile});
        desk.waitUntil("the demo's first step", [&] {
            const auto record = readCase(caseFile);
            return record && record->pendingStep();
        });
        desk.open({.reopen = caseFile});
        EXPECT_THAT(desk.text("startProblem"), HasSubstr("open in another LinkTriage"));
    }
    EXPECT_EQ(readCase(caseFile)->opening.practice->scenario, "bad-cable");
    desk.open({.reopen = caseFile});
    EXPECT_EQ(desk.nextStep(caseFile).value().number, 1);

    desk.open({.caseFile = caseFile});
    desk.click("practise");
    EXPECT_THAT(desk.text("startProblem"), HasSubstr("already holds a case"));
}

TEST(WindowLaunch, LeavesAFileThatIsNoCaseAsItIs)
{
    const ScratchDir dir;
    Desk desk;
    desk.open({.reopen = dir.write("notes.txt", "Row 4\n")});
    EXPECT_THAT(desk.text("startProblem"), HasSubstr("not a LinkTriage case"));
    EXPECT_EQ(contentOf(dir / "notes.txt"), "Row 4\n");

    desk.open({.reopen = dir / "absent.ltcase"});
    EXPECT_THAT(desk.text("startProblem"), HasSubstr("There is no case"));
    EXPECT_FALSE(std::filesystem::exists(dir / "absent.ltcase"));
}

} // namespace
} // namespace lt::test
