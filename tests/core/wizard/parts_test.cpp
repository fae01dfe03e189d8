#include "casefile/naming.h"
#include "report/report_text.h"
#include "support/practice_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Serials, AreReadBeforeAnythingIsPulledAndReachTheReport)
{
    PracticeCase practice("bad-cable");
    practice.nextStep();
    EXPECT_EQ(identityOf(practice.record(), {Part::Cable}).serial, "SIM-C5520-1");
    practice.finish();
    EXPECT_THAT(reportText(reportOf(practice.record())),
                AllOf(HasSubstr("Serial number: SIM-C5520-1"),
                      HasSubstr("Spare cable 1 | Practice rack | SIM-COPPER-2M | SIM-C5521-1")));
}

TEST(Serials, ASwapThatDidNotHappenIsPointedOutAndCanStillBeMade)
{
    PracticeCase practice("bad-cable");
    const Step swap = practice.obeyUntil(Part::Cable);
    practice.obey({.kind = StepKind::Reseat});
    EXPECT_EQ(practice.nextStep()->id, "serial-unchanged");
    practice.obey(swap);
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
    EXPECT_EQ(practice.record().trials.at(2).start.basis, Basis::Observed);
}

TEST(Serials, ACableTurnedRoundIsNoSpare)
{
    PracticeCase practice("bad-cable");
    practice.obeyUntil(Part::Cable);
    practice.tamper = [](News& news) {
        // The two ends of the original cable answer in each other's place.
        auto* ran = std::get_if<news::ToolRan>(&news.what);
        const std::string stem = "SIM-C5520-";
        for (auto at = ran ? ran->out.find(stem) : std::string::npos; at != std::string::npos;
             at = ran->out.find(stem, at + 1)) {
            char& end = ran->out[at + stem.size()];
            end = end == '1' ? '2' : '1';
        }
        return true;
    };
    practice.link().pull();
    practice.link().plug();
    practice.wizard->answer(true);
    EXPECT_THAT(practice.nextStep()->reason, HasSubstr("turned round"));
    practice.wizard->answer(false);
    practice.nextStep();
    EXPECT_EQ(practice.record().fitted[Part::Cable], 0);
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
}

TEST(Serials, AModuleThatChangedWithTheCageDoesNotCondemnTheSwitch)
{
    PracticeCase practice("bad-module");
    for (bool moved = false; const auto step = practice.nextStep();) {
        if (step->unit && step->unit->part != Part::SwitchPort && !moved) {
            practice.wizard->answer(false);
            continue;
        }
        if (step->unit && !std::exchange(moved, true))
            practice.link().fit({Part::SwitchModule, 9});
        practice.obey(*step);
    }
    EXPECT_TRUE(practice.noticed("other-part"));
    EXPECT_THAT(practice.conclusion().parts, ElementsAre(Part::SwitchModule));
}

TEST(Optics, AreNoticedAndTheirLightIsShownAgainstItsLimits)
{
    PracticeCase practice("bad-fibre");
    practice.kit = Kit{.spares = {{1, 2}}};
    EXPECT_THAT(practice.obeyUntil(Part::Cable).instruction, HasSubstr("Replace the fibre"));
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
    EXPECT_THAT(
        reportText(reportOf(practice.record())),
        AllOf(HasSubstr("-10.6, -10.4, -10.7, -10.5 dBm | -8.0 to 5.0 dBm | OUTSIDE on lanes 1, 2, 3 and 4"),
              HasSubstr("lost in both directions")));
}

} // namespace
} // namespace lt::test
