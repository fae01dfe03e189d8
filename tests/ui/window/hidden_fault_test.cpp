// Faults that count no errors: those that show in the margin, and those that only a watch can prove.

#include "desk.h"

#include "support/practice_case.h"

#include "casefile/site_settings.h"
#include "support/scripted_technician.h"
#include "support/signal_technician.h"
#include <QWidget>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class HiddenFault : public testing::Test {
protected:
    void practise(std::string_view scenario)
    {
        // The window picks a random seed, so the case is begun without it.
        PracticeCase practice(scenario);
        practice.open();
        practice.wizard.reset();
        std::filesystem::copy_file(practice.dir / "case", caseFile);
        reopen();
    }

    void reopen()
    {
        desk.open({.reopen = caseFile});
        desk.click("speed60");
    }

    /// Does the steps up to the verdict or a watch, and looks at each page that `worthALook`.
    void obey(const QString& picture, const std::function<bool(const Step&)>& worthALook)
    {
        while (const auto step = desk.nextStep(caseFile)) {
            if (worthALook(*step))
                desk.inspect(picture + QString("-step-%1").arg(step->number));
            desk.click("done");
        }
    }

    /// The same up to the verdict, through any watch.
    void finish(const QString& picture, const std::function<bool(const Step&)>& worthALook)
    {
        for (obey(picture, worthALook); !desk.shows("verdictPage"); obey(picture, worthALook)) {
            if (desk.shows("checkNow"))
                desk.inspect(picture + "-watch");
            desk.click(desk.shows("goOn") ? "goOn" : "checkNow");
        }
    }

    std::string savedReport(const QString& name) const
    {
        desk.click("toReport");
        desk.click("savePdf");
        desk.pickFile(dir / "rma.pdf");
        if (const QString folder = qEnvironmentVariable("LINKTRIAGE_SCREENSHOTS"); !folder.isEmpty())
            std::filesystem::copy_file(dir / "rma.pdf", (folder + '/' + name + ".pdf").toStdString(),
                                       std::filesystem::copy_options::overwrite_existing);
        return textOfPdf(dir / "rma.pdf");
    }

    std::vector<Part> condemned() const { return readCase(caseFile)->verdict.value().value.conclusion.parts; }

    ScratchDir dir;
    std::filesystem::path caseFile = dir / "case.ltcase";
    Desk desk{Desk::Display::Xvfb};
};

TEST_F(HiddenFault, AWeakLaneShowsInThePlotsAndInTheReport)
{
    practise("weak-lane");
    finish("weak-lane", [this](const Step& step) {
        EXPECT_TRUE(desk.shows("marginBars"));
        EXPECT_FALSE(desk.shows("dropStrip"));
        return step.number == 4;
    });
    EXPECT_THAT(condemned(), ElementsAre(Part::Cable));
    EXPECT_THAT(savedReport("weak-lane"),
                testing::AllOf(HasSubstr("Raw bit error rate"), HasSubstr("by repairs needed"),
                               HasSubstr("by lane")));
}

TEST_F(HiddenFault, ACableShowsOnlyInTheSwitchsFecCountersInTheIbsimLab)
{
    const IbsimLab lab{WithSignal()};
    SignalTechnician technician(
        lab, [](const lt::Setup& fitted, int) { return fitted[Part::Cable] == 0 ? 1e-4 : 1e-9; }, 6);
    desk.open({.sshConfig = lab.sshConfig(),
               .caseFile = caseFile,
               .settings = loadSettings(dir.write("settings.json", quickSettings)).value()});
    desk.type("host", "node02");
    desk.type("peer", "node01");
    desk.click("connect");
    desk.type("ticketNumber", "INC-20417");
    desk.type("ticketSymptom", "Jobs on node02 died last night");
    desk.type("reportedDrops", "6");
    desk.type("reportedHours", "12");
    desk.waitUntil("the link's drops",
                   [this] { return desk.text("linkPast").find("6 drops") != std::string::npos; });
    EXPECT_THAT(desk.text("linkPast"), HasSubstr("1e-4 at leaf1"));
    desk.inspect("port");
    desk.click("start");
    while (const auto step = desk.nextStep(caseFile)) {
        desk.waitFor([&] { technician.perform(*step); });
        desk.finishStep(*step, true);
    }
    EXPECT_THAT(condemned(), ElementsAre(Part::Cable));
    EXPECT_THAT(savedReport("margin-lab"), testing::AllOf(HasSubstr("LAB-CABLE0"), HasSubstr("INC-20417")));
}

TEST_F(HiddenFault, BurstsShowInTheHistogram)
{
    practise("error-bursts");
    finish("error-bursts", [this](const Step& step) {
        EXPECT_TRUE(desk.shows("marginBars"));
        return step.number == 4;
    });
    EXPECT_THAT(condemned(), ElementsAre(Part::SwitchPort));
}

TEST_F(HiddenFault, NightlyDropsAreProvenOnWatch)
{
    practise("nightly-drops");
    obey("nightly-drops", [this](const Step& step) {
        EXPECT_EQ(desk.shows("dropStrip"), step.kind != StepKind::Leave);
        if (step.kind != StepKind::Leave)
            return false;
        EXPECT_EQ(desk.text("done"), "Leave it on watch");
        EXPECT_THAT(desk.text("closeOut"), testing::AllOf(HasSubstr("Fitted now"), HasSubstr("jobs")));
        return true;
    });
    EXPECT_THAT(desk.text("watchState"), HasSubstr("On watch until"));
    EXPECT_EQ(desk.text("checkNow"), "Skip to the end of the watch");
    EXPECT_TRUE(desk.window().close()) << "nothing is lost by closing";

    // Opening adds the time away, and asks for no step.
    const auto steps = readCase(caseFile)->steps.size();
    reopen();
    ASSERT_FALSE(desk.nextStep(caseFile));
    EXPECT_EQ(readCase(caseFile)->steps.size(), steps);
    EXPECT_EQ(desk.text("watchState"), "The link needs hands.");
    EXPECT_THAT(desk.text("watchResult"), HasSubstr("drop"));
    desk.inspect("watch-needs-hands");
    finish("nightly-drops", [](const Step& step) { return step.number == 8; });
    EXPECT_THAT(condemned(), ElementsAre(Part::Cable));
    EXPECT_THAT(savedReport("nightly-drops"),
                testing::AllOf(HasSubstr("Drops over days"), HasSubstr("quiet")));
}

} // namespace
} // namespace lt::test
