#include "support/random_link.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr Unit badCable{Part::Cable};
constexpr Unit badPort{Part::SwitchPort};
constexpr Unit badNic{Part::Nic};

/// A link that errs in every second while one of its bad units is fitted.
struct LoudLink {
    std::vector<Unit> bad;
    Premises premises{{.spares = {{2, 2, 0}}}};
    int contactLastsFor = 0; ///< Handlings.
    std::function<bool(const Action&)> can = [](const Action&) { return true; };

    Setup fitted{};
    std::vector<Action> done{};
    int soaked = 0;
    double spent = 0;

    Conclusion investigate()
    {
        Investigation investigation(premises);
        for (;;) {
            const Advice advice = investigation.advise();
            spent = investigation.log().secondsSpent;
            if (const auto* conclusion = std::get_if<Conclusion>(&advice))
                return *conclusion;
            if (const auto* action = std::get_if<Action>(&advice)) {
                if (!can(*action)) {
                    investigation.ruleOut(*action);
                    continue;
                }
                investigation.handled(*action);
                fitted = premises.setupAfter(*action, fitted);
                done.push_back(*action);
                continue;
            }
            const bool errs = std::ssize(done) < contactLastsFor ||
                              std::any_of(bad.begin(), bad.end(),
                                          [&](Unit unit) { return fitted[unit.part] == unit.number; });
            investigation.observe(errs ? Evidence::Errored : Evidence::Quiet);
            ++soaked;
        }
    }
};

TEST(Investigation, ProvesACableByPuttingItBackAndLeavesTheGoodPartsFitted)
{
    LoudLink link{{badCable}};
    const Conclusion conclusion = link.investigate();
    EXPECT_THAT(conclusion.parts, ElementsAre(Part::Cable));
    EXPECT_THAT(conclusion.byElimination, IsEmpty());
    EXPECT_EQ(link.done.front(), Action{});
    EXPECT_THAT(link.done, testing::Contains(Action{badCable}));
    EXPECT_EQ(link.fitted, (lt::Setup{{1, 0, 0}}));
}

TEST(Investigation, EachLoudSingleFaultTakesUnderFiveMinutesOfSoaking)
{
    for (const int spareNics : {0, 1}) {
        for (const Unit unit : {badCable, badPort, badNic}) {
            LoudLink link{{unit}, {{.spares = {{2, 2, spareNics}}}}};
            EXPECT_THAT(link.investigate().parts, ElementsAre(unit.part));
            EXPECT_LT(link.soaked, 300) << nameOf(unit.part);
        }
    }
    LoudLink contact{.contactLastsFor = 1};
    EXPECT_EQ(contact.investigate().kind, VerdictKind::Cleared);
    EXPECT_LT(contact.soaked, 300);
}

TEST(Investigation, AContactThatOnlyALaterHandlingCuresCondemnsNothing)
{
    for (int handlings = 2; handlings <= 3; ++handlings) {
        LoudLink link{.contactLastsFor = handlings};
        EXPECT_EQ(link.investigate().kind, VerdictKind::Cleared) << handlings;
        EXPECT_EQ(link.fitted, lt::Setup{});
    }
}

TEST(Investigation, AHealthyLinkIsNeverTouched)
{
    LoudLink link;
    EXPECT_EQ(link.investigate().kind, VerdictKind::NoFault);
    EXPECT_THAT(link.done, IsEmpty());
}

TEST(Investigation, AnAdapterIsSwappedWhereThereIsASpareAndOtherwiseNamedByElimination)
{
    LoudLink withSpare{{badNic}, {{.spares = {{2, 2, 1}}}}};
    EXPECT_THAT(withSpare.investigate().byElimination, IsEmpty());
    EXPECT_EQ(withSpare.fitted, (lt::Setup{{0, 0, 1}}));
    for (const int spares : {1, 2})
        EXPECT_THAT((LoudLink{{badNic}, {{.spares = {{spares, spares, 0}}}}}.investigate().byElimination),
                    ElementsAre(Part::Nic))
            << spares;
}

TEST(Investigation, ABadSpareIsFoundOutAndNoOtherPartBlamed)
{
    for (const int spareNics : {0, 1}) {
        LoudLink link{{badCable, {Part::Cable, 1}}, {{.spares = {{2, 2, spareNics}}}}};
        const Conclusion conclusion = link.investigate();
        EXPECT_THAT(conclusion.parts, ElementsAre(Part::Cable));
        EXPECT_THAT(conclusion.badSpares, ElementsAre(Unit{Part::Cable, 1}));
        EXPECT_EQ(link.fitted, (lt::Setup{{2, 0, 0}}));
    }
}

TEST(Investigation, NamesBothOfTwoFaults)
{
    EXPECT_THAT((LoudLink{{badCable, badPort}}.investigate().parts),
                ElementsAre(Part::Cable, Part::SwitchPort));
}

TEST(Investigation, WithNothingToSwapItSaysWhatIsSuspected)
{
    LoudLink link{{badCable}};
    link.can = [](const Action& action) { return !action.fit; };
    const Conclusion conclusion = link.investigate();
    EXPECT_EQ(conclusion.kind, VerdictKind::Inconclusive);
    EXPECT_THAT(conclusion.parts, IsEmpty());
    EXPECT_GT(conclusion.suspicion.parts[Part::Cable], 0.5);
}

TEST(Investigation, ABadModuleDoesNotReturnTheSwitch)
{
    for (const bool stay : {false, true}) {
        LoudLink link{{{Part::SwitchModule}},
                      {{.spares = {{1, 2, 0, 1, 1}}, .optics = true, .modulesStayInCages = stay}}};
        EXPECT_THAT(link.investigate().parts, ElementsAre(Part::SwitchModule)) << stay;
        EXPECT_EQ(link.fitted[Part::SwitchPort], 0);
    }
    LoudLink noSpareModule{{{Part::SwitchModule}},
                           {{.spares = {{1, 2}}, .optics = true, .modulesStayInCages = true}}};
    noSpareModule.can = [](const Action& action) {
        return !action.fit || action.fit->part != Part::SwitchModule;
    };
    EXPECT_EQ(noSpareModule.investigate().kind, VerdictKind::Inconclusive);
}

TEST(Investigation, WhatIsBorrowedGoesBack)
{
    for (const Unit unit : {badCable, badPort, badNic}) {
        LoudLink link{{unit}, {{.spares = {{1, 1, 0}}}, {{true, true}}}};
        EXPECT_THAT(link.investigate().parts, ElementsAre(unit.part));
        EXPECT_EQ(link.fitted, lt::Setup{});
    }
}

TEST(Investigation, KeepsToTheTimeAtHand)
{
    for (const int minutes : {1, 4, 10}) {
        for (const auto& bad : {std::vector<Unit>{}, {badCable}, {badNic}}) {
            LoudLink link{bad, {{.spares = {{2, 2, 1}}, .minutesAtHand = minutes}}};
            const Conclusion conclusion = link.investigate();
            EXPECT_LE(link.spent, minutes * 60 + 6);
            for (const Part part : conclusion.parts)
                EXPECT_THAT(bad, testing::Contains(Unit{part}));
        }
    }
}

Investigation afterBaseline(int erroredEvery)
{
    Investigation investigation({{.spares = {{2, 2, 0}}}});
    for (int second = 0; second < 5 * erroredEvery; ++second)
        investigation.observe(second % erroredEvery == 0 ? Evidence::Errored : Evidence::Quiet);
    return investigation;
}

TEST(Investigation, ARareFaultGetsALongerSoak)
{
    Investigation loud = afterBaseline(1);
    Investigation rare = afterBaseline(60);
    for (Investigation* each : {&loud, &rare}) {
        each->handled({Unit{Part::Cable, 1}});
        each->observeTotal(1, 0);
    }
    EXPECT_LT(loud.secondsOfSoakLeft(), 60);
    EXPECT_GT(rare.secondsOfSoakLeft(), 2 * loud.secondsOfSoakLeft());
}

TEST(Investigation, OneQuietSwapIsNoReasonToReturnAPart)
{
    Investigation investigation = afterBaseline(1);
    investigation.handled({Unit{Part::Cable, 1}});
    investigation.observeTotal(600, 0);
    EXPECT_EQ(investigation.conclusionSoFar().kind, VerdictKind::Inconclusive);
}

TEST(Investigation, UnknownSecondsClearNothing)
{
    Investigation investigation = afterBaseline(1);
    investigation.handled({});
    const double before = investigation.belief().chanceActive();
    for (int second = 0; second < 600; ++second)
        investigation.observe(Evidence::Unknown);
    EXPECT_NEAR(investigation.belief().chanceActive(), before, 1e-4);
}

TEST(Investigation, PropertyRandomLinksEndWellAndOnGoodParts)
{
    int right = 0;
    int goodPartsNamed = 0;
    for (unsigned seed = 0; seed < 100; ++seed) {
        RandomLink link(Population::Mixed, seed);
        const Conclusion conclusion = investigate(link);
        const bool isRight = link.isExplainedBy(conclusion);
        goodPartsNamed += link.goodPartsIn(conclusion);
        right += isRight ? 1 : 0;
        for (const Part part : valuesOf<Part>()) {
            const bool named =
                std::find(conclusion.parts.begin(), conclusion.parts.end(), part) != conclusion.parts.end();
            EXPECT_TRUE(!isRight || named || link.fitted()[part] == 0) << "seed " << seed;
        }
    }
    EXPECT_GE(right, 94);
    EXPECT_LE(goodPartsNamed, 1);
}

TEST(Totals, AQuietTotalWeighsAsItsSecondsDo)
{
    Investigation bySecond({});
    Investigation byTotal({});
    for (int second = 0; second < 200; ++second)
        bySecond.observe(Evidence::Quiet);
    byTotal.observeTotal(200, 0);
    EXPECT_NEAR(byTotal.belief().chanceActive(), bySecond.belief().chanceActive(), 1e-9);
}

TEST(Totals, TheirSizeTellsAHealthyLinkFromAFaultOverHoursAndDays)
{
    const auto chanceOfFault = [](int hours, std::uint64_t errors) {
        Investigation investigation({});
        investigation.observeTotal(hours * 3600, errors);
        return investigation.belief().chanceActive();
    };
    EXPECT_LT(chanceOfFault(1, 1), 0.1);
    EXPECT_GT(chanceOfFault(1, 1'000'000), 0.99);
    EXPECT_LT(chanceOfFault(72, 36), 0.01) << "half an error an hour is healthy";
    EXPECT_GT(chanceOfFault(72, 20'000), 0.95);
}

} // namespace
} // namespace lt::test
