#include "desk.h"

#include "practice/scenario.h"

namespace lt::test {
namespace {

class WindowScenario : public testing::TestWithParam<std::string> {};

TEST_P(WindowScenario, RunsToAVerdictOnPagesThatFit)
{
    const ScratchDir dir;
    Desk desk(Desk::Display::Xvfb);
    desk.open({.scenario = GetParam(), .caseFile = dir / "case"});
    desk.click("speed60");
    const QString name = QString::fromStdString(GetParam());
    for (auto step = desk.nextStep(dir / "case"); !desk.shows("verdictPage");
         step = desk.nextStep(dir / "case")) {
        if (step && step->number == 2)
            desk.inspect(name + "-step");
        desk.click(step ? "done" : desk.shows("goOn") ? "goOn" : "checkNow");
    }
    EXPECT_EQ(desk.text("headline"), readCase(dir / "case")->verdict->value.headline);
    desk.inspect(name + "-verdict");
}

INSTANTIATE_TEST_SUITE_P(Soak, WindowScenario, testing::ValuesIn(scenarioNames()));

} // namespace
} // namespace lt::test
