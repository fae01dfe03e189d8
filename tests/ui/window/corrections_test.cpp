#include "desk.h"

#include "casefile/site_settings.h"
#include "support/scripted_technician.h"

#include <QScrollArea>
#include <QScrollBar>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// At the first step with the hands, on a link without serial numbers.
class CorrectingInTheLab : public testing::Test {
protected:
    Step begin(Part bad)
    {
        technician.emplace(lab, std::vector<IbsimTechnician::Fault>{{Unit{bad}, {End::Far}}});
        desk.open({.sshConfig = lab.sshConfig(),
                   .caseFile = caseFile,
                   .settings = loadSettings(dir.write("settings.json", quickSettings)).value()});
        desk.type("host", "node02");
        desk.click("connect");
        desk.click("start");
        EXPECT_EQ(desk.nextStep(caseFile)->id, "node-unchecked");
        desk.click("done");
        return desk.nextStep(caseFile).value();
    }

    void perform(const Step& step)
    {
        desk.waitFor([&] { technician->perform(step); });
    }

    std::optional<Step> obey(const Step& step)
    {
        perform(step);
        desk.finishStep(step);
        return desk.nextStep(caseFile);
    }

    std::string headlineAfter(std::optional<Step> step)
    {
        while (step)
            step = obey(*step);
        return desk.text("headline");
    }

    void inspectDialog(const QString& picture) const
    {
        desk.inspect(picture);
        EXPECT_EQ(desk.widget("choiceDialog").findChild<QScrollArea*>()->verticalScrollBar()->maximum(), 0)
            << picture.toStdString() << " hides a choice";
    }

    std::string savedReport()
    {
        desk.click("toReport");
        desk.click("savePdf");
        desk.pickFile(dir / "rma.pdf");
        return textOfPdf(dir / "rma.pdf");
    }

    const ScratchDir dir;
    const std::filesystem::path caseFile = dir / "node02.ltcase";
    const IbsimLab lab;
    std::optional<IbsimTechnician> technician;
    Desk desk{Desk::Display::Xvfb};
};

TEST_F(CorrectingInTheLab, TheSpareIsTooShortAndTheOriginalGoesBack)
{
    ASSERT_EQ(obey(begin(Part::Cable))->unit, (Unit{Part::Cable, 1}));
    perform({.kind = StepKind::Reseat});
    desk.inspect("correct-step-page");
    desk.click("cannot");
    inspectDialog("correct-why-not");
    desk.click("why_no_reach");
    EXPECT_EQ(headlineAfter(desk.nextStep(caseFile)), "The cable is faulty.");
    EXPECT_EQ(technician->fitted()[Part::Cable], 2);
    EXPECT_THAT(desk.text("trials"), Not(HasSubstr("spare cable 1")));
}

TEST_F(CorrectingInTheLab, ANewCableInPlaceOfAReseat)
{
    ASSERT_EQ(begin(Part::Cable).kind, StepKind::Reseat);
    perform({.kind = StepKind::Fit, .unit = Unit{Part::Cable, 1}});
    desk.click("didElse");
    inspectDialog("correct-did-else");
    desk.click("did_fit_cable1");
    EXPECT_EQ(headlineAfter(desk.nextStep(caseFile)), "The cable is faulty.");
    EXPECT_THAT(savedReport(), AllOf(HasSubstr("Fitted spare cable 1."), Not(HasSubstr("Reseated"))));
}

TEST_F(CorrectingInTheLab, AWrongDoneIsCorrectedThreeStepsLater)
{
    const Step reseat = begin(Part::SwitchPort);
    perform({.kind = StepKind::Fit, .unit = Unit{Part::Cable, 1}});
    desk.click("done");
    // The wizard knows of one cable change too few, and its first spare is in the link already.
    auto step = desk.nextStep(caseFile);
    for (int later = 0; later < 3; ++later)
        step = obey(step.value());
    desk.click("correctStep");
    inspectDialog("correct-which-step");
    desk.click(QString("correct_%1").arg(reseat.number));
    inspectDialog("correct-what-happened");
    desk.click("did_fit_cable1");
    EXPECT_EQ(headlineAfter(desk.nextStep(caseFile)), "leaf1 port 2 is faulty.");
    EXPECT_EQ(readCase(caseFile)->trials.at(1).start.setup[Part::Cable], 1);
    EXPECT_EQ(readCase(caseFile)->fitted, technician->fitted());
    EXPECT_THAT(savedReport(), HasSubstr("Corrected later"));
}

TEST_F(CorrectingInTheLab, TheCaseGoesOnAfterAWrongVerdict)
{
    const Step reseat = begin(Part::Cable);
    perform({.kind = StepKind::Fit, .unit = Unit{Part::Cable, 1}});
    desk.click("done");
    ASSERT_FALSE(desk.nextStep(caseFile));
    EXPECT_EQ(readCase(caseFile)->verdict->value.conclusion.kind, VerdictKind::Cleared);
    desk.inspect("correct-verdict");

    desk.click("reopenCase");
    inspectDialog("correct-reopen");
    desk.click("confirmReopen");
    desk.widget("soakLonger");
    desk.inspect("correct-soaking");
    desk.click("correctStep");
    desk.click(QString("correct_%1").arg(reseat.number));
    desk.click("did_fit_cable1");
    EXPECT_EQ(headlineAfter(desk.nextStep(caseFile)), "The cable is faulty.");
    EXPECT_THAT(savedReport(), HasSubstr("later withdrawn"));
}

TEST_F(CorrectingInTheLab, TheStepPageTakesANoteSparesAPeerAndAnOwnStep)
{
    begin(Part::SwitchPort);
    desk.click("addNote");
    inspectDialog("correct-note");
    desk.type("note", "The latch is bent.");
    desk.click("saveNote");

    desk.click("addNote");
    desk.click("interimReport");
    desk.click("savePdf");
    desk.pickFile(dir / "interim.pdf");
    EXPECT_THAT(textOfPdf(dir / "interim.pdf"),
                AllOf(HasSubstr("still open"), HasSubstr("The latch is bent.")));
    desk.click("toVerdict");

    desk.click("changeSpares");
    desk.click("spareCablesMore");
    desk.type("otherPeer", "node01");
    inspectDialog("correct-spares");
    desk.click("saveSpares");
    for (auto step = desk.nextStep(caseFile); !step.value().physical(); step = desk.nextStep(caseFile))
        desk.click("done");
    EXPECT_EQ(readCase(caseFile)->opening.kit.spares[Part::Cable], 3);
    EXPECT_EQ(readCase(caseFile)->opening.target.peer, "node01");

    desk.click("ownStep");
    EXPECT_THAT(desk.text("own_reseatDetail"), HasSubstr("Suggested. Removes about"));
    inspectDialog("correct-own-step");
    desk.click("own_switch_port1");
    EXPECT_EQ(desk.nextStep(caseFile)->reason, "You chose this step.");
}

} // namespace
} // namespace lt::test
