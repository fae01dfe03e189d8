#include "support/hidden_fault_link.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(HiddenFaults, SeededLinksEndRightAndNoGoodPartGoesBack)
{
    constexpr int cases = 100;
    int right = 0;
    int visits = 0;
    for (std::uint64_t seed = 500; seed < 500 + cases; ++seed) {
        HiddenFaultLink link({}, seed);
        const auto score = link.score(investigate(link, premisesOf(link)));
        right += score.right ? 1 : 0;
        visits += score.returnVisits;
        EXPECT_FALSE(score.goodPartReturned) << seed;
        EXPECT_LT(score.watches, 10) << seed;
    }
    EXPECT_GE(right, 94);
    EXPECT_LE(visits, 95);
}

TEST(HiddenFaults, WithNoWatchALinkThatKeepsDroppingIsNeverCalledWell)
{
    int named = 0;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        HiddenFaultLink link({}, seed);
        Premises premises = premisesOf(link);
        premises.canLeave = false;
        const Conclusion conclusion = investigate(link, premises);
        EXPECT_FALSE(link.history().repeated() && conclusion.callsLinkWell()) << seed;
        EXPECT_EQ(link.score(conclusion).watches, 0);
        EXPECT_FALSE(link.score(conclusion).goodPartReturned) << seed;
        named += conclusion.parts.empty() ? 0 : 1;
    }
    EXPECT_GT(named, 10) << "the margin names parts all the same";
}

/// A link without drops on watch, whose far end's raw rate depends on the parts and the link-up.
struct ScriptedLink {
    Premises premises{.kit = {{{2, 2, 1}}}, .canLeave = true};
    std::function<double(const lt::Setup&, int linkUp)> rawRate;
    std::vector<int> watchHours = {};
    Setup firstLeftWith = {};
    std::optional<std::uint64_t> errorsOnWatch = {};

    Conclusion investigate()
    {
        Investigation investigation(premises);
        for (int linkUp = 0;;) {
            const Advice advice = investigation.advise();
            const Setup fitted = investigation.log().now().setup;
            if (const auto* conclusion = std::get_if<Conclusion>(&advice))
                return *conclusion;
            if (const auto* action = std::get_if<Action>(&advice)) {
                investigation.handled(*action);
                ++linkUp;
            } else if (const auto* leave = std::get_if<Leave>(&advice)) {
                firstLeftWith = watchHours.empty() ? fitted : firstLeftWith;
                watchHours.push_back(leave->hours);
                investigation.observeWatch({1.0 * leave->hours, 0}, errorsOnWatch);
            } else {
                const int seconds = std::get<Soak>(advice).seconds;
                const double bits = 4e11 * seconds;
                investigation.observeTotal(seconds, 0);
                investigation.observeMargin(End::Near, {bits, bits * 1e-10});
                investigation.observeMargin(End::Far, {bits, bits * rawRate(fitted, linkUp)});
            }
        }
    }
};

TEST(HiddenFaults, ManyErrorsOnWatchNeverEndWell)
{
    for (const std::uint64_t errors : {0, 20'000, 500'000}) {
        ScriptedLink link{.rawRate = [](const lt::Setup&, int) { return 1e-10; }, .errorsOnWatch = errors};
        link.premises.history = DropCount{24, 6};
        EXPECT_EQ(link.investigate().callsLinkWell(), errors == 0) << errors;
        EXPECT_FALSE(link.watchHours.empty());
    }
}

TEST(HiddenFaults, ManyErrorsOnWatchOutlastAStrayErrorAndAStop)
{
    Investigation investigation({});
    investigation.observeWatch({24, 0}, 20'000);
    investigation.observe(Evidence::Errored);
    investigation.observeTotal(24 * 3600, 0);
    ASSERT_LT(investigation.belief().chanceActive(), 0.01);
    EXPECT_FALSE(investigation.conclusionSoFar().callsLinkWell());
}

TEST(HiddenFaults, AHealthyLinkWhoseRateJumpsAHundredfoldReturnsNothing)
{
    for (const double base : {1e-10, 1e-8, 1e-7}) {
        // Each bit says whether one link-up trained badly.
        for (const unsigned jumps : {0b1U, 0b11U, 0b1011U, 0x55555555U, 0xAAAAAAAAU}) {
            for (const auto& history : {std::optional<DropCount>(), std::optional(DropCount{12, 6})}) {
                ScriptedLink link{.rawRate = [&](const lt::Setup&, int linkUp) {
                    return holds(jumps, linkUp) ? 100 * base : base;
                }};
                link.premises.history = history;
                EXPECT_THAT(link.investigate().parts, IsEmpty())
                    << base << ' ' << jumps << ' ' << history.has_value();
            }
        }
    }
}

TEST(HiddenFaults, AGoodCableThatIsMerelyWorseThanItsSpareStays)
{
    ScriptedLink link{
        .rawRate = [](const lt::Setup& fitted, int) { return fitted[Part::Cable] == 0 ? 1e-7 : 1e-10; }};
    link.premises.history = {12, 6};
    EXPECT_THAT(link.investigate().parts, IsEmpty());
}

TEST(HiddenFaults, ALinkWithinItsLimitThatHasNeverDroppedIsNotTouched)
{
    ScriptedLink link{.rawRate = [](const lt::Setup&, int linkUp) { return linkUp == 0 ? 3e-5 : 1.0; }};
    link.premises.marginLimit = Limits().marginFor(Fabric::Ethernet, "rs544");
    EXPECT_EQ(link.investigate().kind, VerdictKind::NoFault);
}

TEST(HiddenFaults, APoorMarginNamesItsPartWithNoDropsAndNoWatch)
{
    for (const double rate : {2e-5, 1e-4}) {
        ScriptedLink link{
            .rawRate = [&](const lt::Setup& fitted, int) { return fitted[Part::Cable] == 0 ? rate : 1e-9; }};
        EXPECT_THAT(link.investigate().parts, ElementsAre(Part::Cable)) << rate;
        EXPECT_THAT(link.watchHours, IsEmpty());
    }
}

TEST(HiddenFaults, TheLikelyPartsAreChangedFirstAndTheWatchIsSizedByTheDrops)
{
    int longer = 1000;
    for (const std::uint64_t drops : {6, 30, 400}) {
        ScriptedLink link{.rawRate = [](const lt::Setup&, int) { return 1e-9; }};
        link.premises.history = {72, drops};
        EXPECT_TRUE(link.investigate().callsLinkWell());
        EXPECT_EQ(link.firstLeftWith[Part::Cable], 1);
        EXPECT_LT(link.watchHours.at(0), longer);
        longer = link.watchHours.at(0);
        EXPECT_GE(link.watchHours.back() * drops, 72 * 5) << "the last watch would have seen five drops";
    }
}

} // namespace
} // namespace lt::test
