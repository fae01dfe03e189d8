// Faults that count no errors: those that show in the margin, and those that only a watch can prove.

#include "desk.h"

#include "support/practice_case.h"

#include <QWidget>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class HiddenFault : public testing::Test {
protected:
    /// With a fixed seed, since the steps depend on what the link happens to do.
    void practise(std::string_view scenario)
    {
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
    obey("weak-lane", [this](const Step& step) {
        EXPECT_TRUE(desk.shows("marginBars"));
        EXPECT_FALSE(desk.shows("dropStrip"));
        return step.number == 4;
    });
    ASSERT_TRUE(desk.shows("verdictPage"));
    EXPECT_THAT(condemned(), ElementsAre(Part::Cable));
    EXPECT_THAT(savedReport("weak-lane"),
                testing::AllOf(HasSubstr("Raw bit error rate"), HasSubstr("by repairs needed"),
                               HasSubstr("by lane")));
}

TEST_F(HiddenFault, BurstsShowInTheHistogram)
{
    practise("error-bursts");
    obey("error-bursts", [this](const Step& step) {
        EXPECT_TRUE(desk.shows("marginBars"));
        return step.number == 4;
    });
    ASSERT_TRUE(desk.shows("verdictPage"));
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
    while (!desk.shows("verdictPage")) {
        if (desk.shows("checkNow"))
            desk.inspect("watch");
        desk.click(desk.shows("goOn") ? "goOn" : "checkNow");
        obey("nightly-drops", [](const Step& step) { return step.number == 8; });
    }
    EXPECT_THAT(condemned(), ElementsAre(Part::Cable));
    EXPECT_THAT(savedReport("nightly-drops"),
                testing::AllOf(HasSubstr("Drops over days"), HasSubstr("quiet")));
}

} // namespace
} // namespace lt::test
