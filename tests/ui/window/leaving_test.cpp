#include "desk.h"

#include "labs/ibsim_lab.h"
#include "labs/sshd_lab.h"

#include <QApplication>
#include <QTest>

namespace lt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class LeavingTheWindow : public testing::Test {
protected:
    void practise(const std::string& scenario)
    {
        desk.open({.scenario = scenario, .caseFile = caseFile});
        desk.click("speed60");
    }

    /// Both ways out ask the same. The user stays.
    std::string questionAt(const QString& button) const
    {
        desk.click(button);
        std::string question = desk.text("leaveQuestion");
        desk.inspect("leave-" + QString(testing::UnitTest::GetInstance()->current_test_info()->name()));
        QTest::keyClick(desk.widget("leaveQuestion").focusWidget(), Qt::Key_Return);
        EXPECT_FALSE(desk.shows("leaveQuestion"));
        EXPECT_FALSE(desk.window().close());
        EXPECT_EQ(desk.text("leaveQuestion"), question);
        desk.click("stay");
        QApplication::processEvents();
        EXPECT_TRUE(desk.shows(button));
        return question;
    }

    void leavesUnasked() const
    {
        desk.click("closeCase");
        EXPECT_FALSE(desk.shows("leaveQuestion"));
        desk.widget("startPage");
    }

    ScratchDir dir;
    std::filesystem::path caseFile = dir / "case.ltcase";
    Desk desk;
};

TEST_F(LeavingTheWindow, AsksDuringASoak)
{
    desk.open({.scenario = "healthy", .caseFile = caseFile});
    desk.click("speed10");
    desk.widget("timeLeft");
    desk.click("speed1");
    EXPECT_THAT(questionAt("closeCase"), HasSubstr("The soak of trial 1 stops."));
    const auto seconds = [this] { return readCase(caseFile)->intervals.size(); };
    desk.waitUntil("the soak to go on", [&, before = seconds()] { return seconds() > before; });

    EXPECT_FALSE(desk.window().close());
    desk.click("confirmLeave");
    desk.waitUntil("the window to close", [this] { return desk.window().isHidden(); });
    EXPECT_FALSE(readCase(caseFile)->verdict);
}

TEST_F(LeavingTheWindow, AsksWithACableOutOrSwapped)
{
    practise("bad-cable");
    desk.nextStep(caseFile);
    leavesUnasked();

    desk.open({.reopen = caseFile});
    desk.click("speed60");
    while (desk.nextStep(caseFile).value().unit != Unit{Part::Cable, 1})
        desk.click("done");
    desk.click("pullOrPlug");
    desk.waitUntil("the drop", [this] { return readCase(caseFile)->link().state == PortState::Down; });
    EXPECT_THAT(questionAt("closeCase"),
                testing::AllOf(HasSubstr("which isn't finished"), HasSubstr("The link was down")));

    desk.click("performStep");
    ASSERT_TRUE(desk.nextStep(caseFile));
    const std::string moved = "The link still uses spare cable 1 in place of the original cable.";
    EXPECT_THAT(questionAt("closeCase"), testing::AllOf(HasSubstr(moved), Not(HasSubstr("stops"))));
    desk.click("closeCase");
    desk.click("confirmLeave");
    EXPECT_THAT(desk.text("startProblem"), HasSubstr("is saved"));
}

TEST_F(LeavingTheWindow, NamesTheNodeThatAPartIsBorrowedFrom)
{
    practise("no-spares");
    Step step;
    do {
        step = desk.nextStep(caseFile).value();
        desk.click("done");
    } while (!step.physical() || step.neighbour.empty());
    ASSERT_TRUE(desk.nextStep(caseFile));
    EXPECT_THAT(questionAt("closeCase"), HasSubstr("borrowed from " + step.neighbour));

    // A verdict doesn't put it back.
    desk.click("stop");
    desk.click("confirmStop");
    desk.widget("verdictPage");
    EXPECT_THAT(questionAt("closeCase"), HasSubstr("borrowed from " + step.neighbour));
    desk.open({.reopen = caseFile});
    leavesUnasked();
}

TEST_F(LeavingTheWindow, AsksDuringAnAcceptanceSoakButNotAboutARepair)
{
    practise("bad-cable");
    while (desk.nextStep(caseFile))
        desk.click("done");
    ASSERT_NE(readCase(caseFile)->fitted[Part::Cable], 0);
    desk.click("speed1");
    desk.click("startSoak");
    desk.widget("walkPage");
    EXPECT_THAT(questionAt("closeCase"),
                testing::AllOf(HasSubstr("The acceptance soak stops"), Not(HasSubstr("still uses"))));
    desk.click("stop");
    desk.widget("verdictPage");
    leavesUnasked();
}

TEST_F(LeavingTheWindow, AsksDuringASurvey)
{
    const IbsimLab lab;
    desk.open({.sshConfig = lab.sshConfig()});
    desk.click("surveyCluster");
    desk.type("surveyHosts", "node[01-04]");
    desk.type("surveySeconds", "600");
    desk.click("startJob");
    EXPECT_THAT(questionAt("back"), HasSubstr("The survey stops, and its results are lost."));
    EXPECT_TRUE(desk.shows("cancelJob"));
    desk.click("back");
    desk.click("confirmLeave");
    desk.widget("startPage");
}

TEST_F(LeavingTheWindow, AsksDuringALatencySweep)
{
    const SshdLab lab;
    desk.open({.sshConfig = lab.sshConfig()});
    desk.click("measureLatency");
    desk.type("sweepHost", "node01");
    desk.type("sweepPeer", "node02");
    desk.type("sweepPeerAddress", "127.0.0.1");
    desk.choose("sweepTransport", "TCP");
    desk.choose("sweepLengthUnit", "seconds");
    desk.type("sweepLength", "60");
    desk.click("startJob");
    EXPECT_THAT(questionAt("back"), HasSubstr("The latency sweep stops, and its results are lost."));
    desk.click("cancelJob");
    EXPECT_TRUE(desk.window().close());
}

} // namespace
} // namespace lt::test
