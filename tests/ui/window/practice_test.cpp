#include "desk.h"

#include "casefile/site_settings.h"
#include "pages/case/walk_page.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QProgressBar>
#include <QTest>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class PracticeWindow : public testing::Test {
protected:
    void start(const std::string& scenario)
    {
        desk.open({.scenario = scenario, .caseFile = caseFile});
        desk.click("speed60");
    }

    void doByHand(const Step& step) const
    {
        desk.click("pullOrPlug");
        if (step.port)
            desk.choose("fit_switch_port", QString("Switch port %1").arg(*step.port));
        else if (step.unit)
            desk.choose(step.unit->part == Part::Cable ? "fit_cable" : "fit_nic",
                        (step.unit->original() ? QString("Original %1")
                                               : "Spare %1 " + QString::number(step.unit->number))
                            .arg(step.unit->part == Part::Cable ? "cable" : "adapter"));
        desk.waitUntil("the link to drop", [this] {
            return desk.widget("linkDiagram").accessibleDescription().contains("Link down");
        });
        desk.click("pullOrPlug");
    }

    void stopNow() const
    {
        desk.click("stop");
        desk.click("confirmStop");
        desk.widget("verdictPage");
    }

    int share(const QString& name) const { return dynamic_cast<QProgressBar&>(desk.widget(name)).value(); }
    CaseRecord record() const { return readCase(caseFile).value(); }

    ScratchDir dir;
    std::filesystem::path caseFile = dir / "case.ltcase";
    Desk desk;
};

TEST_F(PracticeWindow, DrainsABusyNodeRaisesTheAlarmAndClosesOut)
{
    start("busy-node");
    EXPECT_EQ(desk.nextStep(caseFile)->id, "jobs-running");
    EXPECT_FALSE(desk.widget("done").hasFocus());
    desk.inspect("jobs-running");
    desk.click("cannot");
    EXPECT_EQ(desk.nextStep(caseFile)->id, "drain-node");
    desk.click("stepCommandCopy");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("NodeName=node02 State=DRAIN"));
    desk.click("done");
    EXPECT_EQ(desk.nextStep(caseFile)->id, "fabric-mounts");
    desk.click("done");

    EXPECT_TRUE(desk.nextStep(caseFile)->physical());
    desk.click("wrongCable");
    EXPECT_THAT(desk.text("walkNotice"), HasSubstr("Wrong cable: leaf1 port 3 (to node03)"));
    desk.inspect("wrong-cable");
    desk.click("wrongCable");
    desk.waitUntil("the alarm to end",
                   [this] { return desk.text("walkNotice").find("up again") != std::string::npos; });
    stopNow();
    EXPECT_THAT(desk.text("closeOut"), HasSubstr("State=RESUME"));
    desk.inspect("close-out");
}

TEST_F(PracticeWindow, GoesFromTheStartPageToAPdfByTheRacksControls)
{
    desk.open();
    desk.inspect("start");
    desk.type("caseFile", caseFile.c_str());
    desk.choose("scenario", "Bad port");
    desk.click("practise");
    desk.click("speed60");
    EXPECT_EQ(desk.text("simulated"), "SIMULATED");

    std::vector<int> portShares;
    while (const auto step = desk.nextStep(caseFile)) {
        EXPECT_THAT(desk.text("mainWindow"), Not(HasSubstr("was bad")));
        portShares.push_back(share("switch_portSuspicion"));
        desk.inspect(QString("step-%1").arg(step->number));
        doByHand(*step);
        desk.finishStep(*step, true);
    }
    ASSERT_GE(portShares.size(), 2);
    EXPECT_GT(portShares.back(), portShares.front());
    for (const StepRecord& step : record().steps)
        EXPECT_EQ(step.answer->value.basis, step.step.unit ? Basis::Observed : Basis::Stated)
            << step.step.title;

    const Verdict verdict = record().verdict->value;
    EXPECT_THAT(verdict.conclusion.parts, ElementsAre(Part::SwitchPort));
    EXPECT_EQ(desk.text("headline"), verdict.headline);
    EXPECT_THAT(desk.text("confidence"), HasSubstr("%"));
    EXPECT_THAT(desk.text("reasons"), HasSubstr(verdict.reasons.back()));
    EXPECT_THAT(desk.text("actions"), HasSubstr(verdict.actions.back()));
    EXPECT_THAT(desk.text("trials"), HasSubstr("1  Baseline"));
    EXPECT_EQ(desk.text("truth"), "Switch port 2 was bad.");
    desk.inspect("verdict");

    desk.click("toReport");
    desk.type("technician", "Field technician");
    desk.type("rma_number", "RMA-4471");
    desk.click("savePdf");
    desk.pickFile(dir / "rma.pdf");
    EXPECT_THAT(desk.text("reportNotice"), HasSubstr("rma.pdf"));
    EXPECT_TRUE(desk.shows("openReport"));
    EXPECT_TRUE(desk.shows("simulated"));
    desk.inspect("report");
    const std::string pdf = textOfPdf(dir / "rma.pdf");
    EXPECT_THAT(pdf, HasSubstr(verdict.headline));
    EXPECT_THAT(pdf, HasSubstr("RMA-4471"));
    EXPECT_THAT(pdf, HasSubstr("SIMULATED"));
}

TEST_F(PracticeWindow, DoneDoesTheStepAndAReopenedVerdictTakesAnAcceptanceSoak)
{
    start("bad-cable");
    while (const auto step = desk.nextStep(caseFile)) {
        desk.inspect(QString("cable-step-%1").arg(step->number));
        desk.click(step->number == 1 ? "performStep" : "done");
    }
    EXPECT_THAT(record().verdict->value.conclusion.parts, ElementsAre(Part::Cable));

    desk.open({.reopen = caseFile});
    EXPECT_EQ(desk.text("headline"), record().verdict->value.headline);
    desk.click("speed60");
    for (int press = 0; press < 4; ++press)
        QTest::keyClick(&desk.widget("soakLength"), Qt::Key_Down);
    desk.type("soakMinutes", "37");
    desk.click("applySoakLength");
    EXPECT_EQ(desk.widget("soakLength").property("currentData").toInt(), 37);
    desk.window().activateWindow();
    desk.choose("soakLength", "1 min");
    desk.waitUntil("a minute's promise", [&] { return desk.text("soakPromise").ends_with("2.5e-13."); });
    desk.choose("soakLength", "5 min");
    desk.click("startSoak");
    EXPECT_THAT(desk.text("timeLeft"), HasSubstr("left"));
    EXPECT_THAT(desk.text("stepName"), HasSubstr("Acceptance"));
    desk.inspect("acceptance");
    EXPECT_THAT(desk.text("soakResult"), HasSubstr("The acceptance soak"));
    EXPECT_EQ(record().trials.back().seconds, 300);
    EXPECT_THAT(desk.text("soakResult"), HasSubstr(record().trials.back().end->note));
    desk.inspect("accepted");
}

TEST_F(PracticeWindow, AFailedAcceptanceSoakWithdrawsTheVerdictOnEveryPage)
{
    start("bad-cable");
    while (desk.nextStep(caseFile))
        desk.click("done");
    const std::string headline = desk.text("headline");
    desk.choose("soakLength", "5 min");
    desk.click("speed10");
    desk.click("startSoak");
    desk.widget("timeLeft");
    desk.click("pullOrPlug");
    desk.waitUntil("the drop", [this] { return record().trials.back().secondsDown > 0; });
    desk.click("stop");
    EXPECT_THAT(desk.text("headline"), HasSubstr("the earlier verdict is withdrawn"));
    EXPECT_THAT(desk.text("verdictPage"), Not(HasSubstr(headline)));
    desk.inspect("withdrawn");
    desk.click("toReport");
    desk.click("savePdf");
    desk.pickFile(dir / "report.pdf");
    EXPECT_THAT(textOfPdf(dir / "report.pdf"),
                testing::AllOf(HasSubstr("withdrawn"), Not(HasSubstr(headline))));
}

TEST_F(PracticeWindow, ICantSkipsOneStepAndStoppingAsksFirst)
{
    start("bad-cable");
    ASSERT_TRUE(desk.nextStep(caseFile));
    QWidget& cannot = desk.widget("cannot");
    const int usualInterval = QApplication::doubleClickInterval();
    QApplication::setDoubleClickInterval(static_cast<int>(patience.count()));
    QTest::mouseClick(&cannot, Qt::LeftButton);
    desk.click("why_not_allowed");
    ASSERT_TRUE(desk.nextStep(caseFile));
    QTest::mouseClick(&cannot, Qt::LeftButton); // as the end of a double click
    QApplication::setDoubleClickInterval(usualInterval);
    EXPECT_FALSE(desk.shows("choiceDialog"));
    EXPECT_FALSE(record().steps.front().done());
    EXPECT_NE(record().pendingStep(), nullptr);
    EXPECT_EQ(record().steps.size(), 2);
    EXPECT_THAT(desk.text("steps"), HasSubstr("skipped"));

    desk.click("stop");
    desk.inspect("stop");
    desk.click("keepGoing");
    desk.widget("done");
    EXPECT_FALSE(record().verdict);

    stopNow();
    EXPECT_EQ(record().verdict->value.conclusion.kind, VerdictKind::Inconclusive);
    EXPECT_THAT(desk.text("confidence"), Not(HasSubstr("%")));
    desk.inspect("inconclusive");
}

TEST_F(PracticeWindow, ReopensAtTheSameStepAndWorksByKeyboard)
{
    start("bad-module");
    ASSERT_TRUE(desk.nextStep(caseFile));
    desk.click("done");
    const auto left = desk.nextStep(caseFile);
    desk.click("closeCase");
    EXPECT_THAT(desk.text("startProblem"), HasSubstr(caseFile.string()));

    desk.click("openCase");
    desk.pickFile(caseFile);
    EXPECT_EQ(desk.text("instruction"), left.value().instruction);
    EXPECT_THAT(desk.text("stepName"), HasSubstr("Step 2"));

    QApplication::setPalette(QPalette(QColor(0x31363B), QColor(0x2A2E32)));
    desk.waitUntil("the dark",
                   [this] { return desk.window().grab().toImage().pixelColor(2, 2).lightness() < 80; });
    desk.inspect("optics-dark");

    QWidget& done = desk.widget("done");
    ASSERT_EQ(desk.window().focusWidget(), &done);
    QTest::keyClick(&done, Qt::Key_Return);
    EXPECT_TRUE(record().steps.at(1).done());
}

TEST_F(PracticeWindow, PointsOutALinkThatCameBackOnAnotherPort)
{
    start("bad-cable");
    ASSERT_TRUE(desk.nextStep(caseFile));
    doByHand({.port = 9});
    EXPECT_THAT(desk.text("walkNotice"), HasSubstr("port 9"));
    desk.click("done");
    ASSERT_TRUE(desk.nextStep(caseFile));
    EXPECT_TRUE(desk.shows("walkNotice"));
    desk.inspect("warning");
    desk.click("cannot");
    desk.click("why_later");
    EXPECT_FALSE(desk.shows("walkNotice"));
}

TEST_F(PracticeWindow, AsksYesOrNoBeforeBorrowingALink)
{
    start("no-spares");
    while (desk.nextStep(caseFile).value().kind != StepKind::Confirm)
        desk.click("done");
    EXPECT_EQ(desk.text("done"), "Yes, borrow it");
    desk.inspect("confirm");
    desk.click("cannot");
    EXPECT_EQ(record().confirmed("borrow-neighbour"), false);
}

TEST_F(PracticeWindow, KeepsPaperworkOnClosingAndSaysWhyAReportCantBeSaved)
{
    start("healthy");
    EXPECT_THAT(desk.text("timeLeft"), HasSubstr("if no error comes"));
    EXPECT_THAT(desk.text("instruction"), HasSubstr("Hands off"));
    desk.inspect("soaking");
    stopNow();
    desk.click("toReport");
    desk.type("notes", "<b>Row 4</b> & %1");
    desk.close();

    desk.open({.reopen = caseFile});
    desk.click("toReport");
    EXPECT_EQ(desk.text("notes"), "<b>Row 4</b> & %1");
    desk.click("savePdf");
    desk.pickFile(dir / "report.doc");
    EXPECT_THAT(desk.text("reportNotice"), HasSubstr("End it with .pdf"));
    EXPECT_FALSE(desk.shows("openReport"));

    desk.window().findChild<QAction*>("txt")->trigger();
    desk.pickFile(dir / "report");
    EXPECT_THAT(contentOf(dir / "report.txt"), HasSubstr("<b>Row 4</b> & %1"));
}

TEST_F(PracticeWindow, ShowsLostContactForAsLongAsItLasts)
{
    struct FickleRack : PracticeRack {
        using PracticeRack::PracticeRack;
        std::vector<News> poll() override
        {
            auto all = PracticeRack::poll();
            return silent ? std::vector<News>{{now(), news::ContactLost{{"node02 went silent."}}}} : all;
        }
        bool silent = false;
    };
    const auto session = PracticeSetup::start("healthy", 1).value();
    const auto rack = std::make_shared<FickleRack>(session.scenario(), 1, steadyNow());
    CaseSession wizard(CaseFile::open(caseFile).value(), true);
    wizard.connect(rack);
    wizard.tick();
    wizard.choosePort(wizard.ports().front().port.endpoint);
    wizard.tick();
    wizard.begin(session.opening(builtInSettings()));

    WalkPage page(wizard, {});
    const auto* notice = page.findChild<QWidget*>("walkNotice");
    const auto* diagram = page.findChild<QWidget*>("linkDiagram");
    for (const bool silent : {false, true, false}) {
        rack->silent = silent;
        rack->advance(Seconds(10));
        wizard.tick();
        page.refresh();
        EXPECT_EQ(notice->isHidden(), !silent);
        EXPECT_THAT(diagram->accessibleDescription().toStdString(),
                    HasSubstr(silent ? "No contact" : "Link up"));
    }
    EXPECT_EQ(notice->accessibleDescription(), "node02 went silent.");
}

} // namespace
} // namespace lt::test
