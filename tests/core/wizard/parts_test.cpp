#include "practice_case.h"

#include "casefile/naming.h"
#include "report/report_text.h"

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
    practice.link().turnRound();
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

/// The practice link as Ethernet whose switch can't be read, with a person who reads its counter.
struct TypedCase : PracticeCase {
    explicit TypedCase(std::string_view scenario) : PracticeCase(scenario)
    {
        settings.healthyErrorsPerHour = 0.5;
        tamper = [](News& news) {
            if (auto* described = std::get_if<news::LinkDescribed>(&news.what)) {
                described->description.fabric = Fabric::Ethernet;
                described->description.switchPorts.clear();
                std::erase_if(described->description.abilities,
                              [](const Ability& each) { return each.measure == Measure::FarCounters; });
            }
            const auto* read = std::get_if<news::CountersRead>(&news.what);
            return !read || read->end == End::Near;
        };
    }

    std::string count() const { return std::to_string(*link().counters(End::Far).at("symbol_error").value); }

    const Conclusion& finishTyping(const std::function<std::string()>& type)
    {
        while (const auto step = nextStep()) {
            if (step->kind == StepKind::Enter)
                wizard->enter(step->id == "free-port" ? "swp5" : (pass(4), type()));
            else
                obey(*step);
        }
        return conclusion();
    }
};

TEST(TypedReadings, TraceAFaultThatOnlyTheSwitchSees)
{
    TypedCase practice("bad-port");
    EXPECT_THAT(practice.finishTyping([&] { return practice.count(); }).parts, ElementsAre(Part::SwitchPort));
    EXPECT_THAT(reportText(reportOf(practice.record())),
                AllOf(HasSubstr("to port swp5"), HasSubstr("count was typed")));
}

TEST(TypedReadings, ClearAHealthyLinkAlsoWhenPasted)
{
    TypedCase practice("healthy");
    EXPECT_EQ(practice.finishTyping([] { return "NIC statistics:\n     rx_crc_errors_phy: 1204\n"; }).kind,
              VerdictKind::NoFault);
    EXPECT_LE(practice.record().steps.size(), 6);
}

TEST(TypedReadings, NonsenseOrSilenceLeavesTheDirectionUnmeasured)
{
    for (const char* text : {"lots", "1,5", ""}) {
        TypedCase practice("bad-port");
        practice.settings.longestQuietSpell = Seconds(0);
        EXPECT_EQ(practice.finishTyping([=] { return text; }).kind, VerdictKind::Inconclusive) << text;
    }
}

TEST(TypedReadings, StoppingDoesNotTakeUnreadTimeForQuiet)
{
    TypedCase practice("bad-port");
    practice.settings.longestQuietSpell = Seconds(0);
    practice.settings.faintestErrorsPerMinute = 60;
    practice.nextStep();
    practice.wizard->enter(practice.count());
    practice.nextStep();
    practice.wizard->stop();
    EXPECT_EQ(practice.conclusion().kind, VerdictKind::Inconclusive);
}

TEST(Mapper, IsAskedForAfterEachMoveAndBeforeAnyTrial)
{
    PracticeCase practice("bad-port");
    practice.tamper = [](News& news) {
        if (auto* described = std::get_if<news::LinkDescribed>(&news.what))
            described->description.remapCommand = "./mapper map_once.args";
        return true;
    };
    practice.obey(practice.obeyUntil(Part::SwitchPort));
    const auto trials = practice.record().trials.size();
    EXPECT_THAT(practice.nextStep()->reason, HasSubstr("./mapper map_once.args"));
    EXPECT_EQ(practice.record().trials.size(), trials);
    practice.wizard->answer(false);
    EXPECT_EQ(practice.finish().kind, VerdictKind::Inconclusive);
}

} // namespace
} // namespace lt::test
