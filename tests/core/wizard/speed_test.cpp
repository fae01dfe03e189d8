// Links that are clean but slow.

#include "support/practice_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr PcieRate fourthBy16{16, 16'000};
constexpr PcieRate thirdBy8{8, 8'000};
const PcieLink goodSlot{"0000:41:00.0", fourthBy16, fourthBy16, fourthBy16, {}, 0, 0};

/// A practice link that has a PCIe link, and that carries `gigabits` each way under full load.
struct SpeedCase : PracticeCase {
    SpeedCase(std::string_view scenario, PcieLink link, std::uint64_t gigabits)
        : PracticeCase(scenario), pcie(std::move(link))
    {
        tamper = [this, gigabits](News& news) {
            if (auto* described = as<news::LinkDescribed>(news)) {
                described->description.pcie = pcie;
                described->description.abilities.push_back({Measure::Bandwidth, true, ""});
            }
            if (auto* measured = as<news::LatencyMeasured>(news); measured && tampered->fullLoad)
                measured->latency.bandwidth = {gigabits * 1'000'000, gigabits * 1'000'000};
            return true;
        };
    }

    const Verdict& verdict()
    {
        finish();
        return record().verdict->value;
    }

    bool neededHands() const
    {
        return std::ranges::any_of(record().steps,
                                   [](const StepRecord& each) { return each.step.physical(); });
    }

    PcieLink pcie;
};

TEST(Speed, AGoodLinkIsNoFaultAndItsBandwidthIsTold)
{
    SpeedCase practice("healthy", goodSlot, 196);
    EXPECT_EQ(practice.nextStep().value().id, "full-load");
    EXPECT_FALSE(practice.tampered->fullLoad);
    EXPECT_THAT(practice.verdict().reasons, Contains(HasSubstr("carried 196 Gb/s from the node")));
    EXPECT_EQ(practice.conclusion().kind, VerdictKind::NoFault);
}

TEST(Speed, ACardInTheWrongSlotCostsNoCable)
{
    SpeedCase practice("healthy", {"0000:41:00.0", thirdBy8, fourthBy16, thirdBy8}, 52);
    const Verdict& verdict = practice.verdict();
    EXPECT_EQ(verdict.conclusion.cause, Cause::Host);
    EXPECT_THAT(verdict.headline, HasSubstr("PCIe link is too slow"));
    EXPECT_THAT(verdict.reasons, Contains(HasSubstr("its slot offers only x8 at 8 GT/s")));
    EXPECT_THAT(verdict.actions,
                Contains(HasSubstr("Move the adapter to a slot that offers x16 at 16 GT/s")));
    EXPECT_FALSE(practice.neededHands());
}

TEST(Speed, ABadCableIsStillFoundBesideAWrongSlot)
{
    SpeedCase practice("bad-cable", {"0000:41:00.0", thirdBy8, fourthBy16, thirdBy8}, 52);
    EXPECT_THAT(practice.verdict().reasons, Contains(HasSubstr("its slot offers only")));
    EXPECT_THAT(practice.conclusion().parts, testing::ElementsAre(Part::Cable));
}

TEST(Speed, ALinkThatCarriesLittleIsNotCalledWell)
{
    SpeedCase practice("healthy", goodSlot, 95);
    EXPECT_THAT(practice.verdict().headline, HasSubstr("clean but slow"));
    EXPECT_FALSE(practice.conclusion().callsLinkWell());
    EXPECT_FALSE(practice.neededHands());
}

TEST(Speed, PcieErrorsThatRiseCostNoCableAndOldOnesCountForNothing)
{
    for (const std::uint64_t rise : {0, 500}) {
        SpeedCase practice("healthy", goodSlot, 196);
        practice.pcie.correctedErrors = 9'000;
        practice.obey(practice.nextStep().value());
        practice.passUntil([&] { return practice.record().openTrial(); });
        LinkDescription later = *practice.record().current;
        later.pcie->correctedErrors = 9'000 + rise;
        practice.pcie = *later.pcie;
        ASSERT_TRUE(practice.wizard->addToReport(event::LinkDescribed{later}));
        EXPECT_EQ(practice.finish().kind, rise > 0 ? VerdictKind::NotHardware : VerdictKind::NoFault);
        EXPECT_FALSE(practice.neededHands());
    }
}

TEST(Speed, ALinkIsFilledOnlyAfterAYesAndNeverBesideAJob)
{
    SpeedCase refused("healthy", goodSlot, 196);
    refused.nextStep();
    refused.wizard->answer(false);
    EXPECT_THAT(refused.verdict().reasons, Not(Contains(HasSubstr("full load"))));

    // The technician lets the job be disturbed.
    SpeedCase busy("busy-node", goodSlot, 196);
    busy.finish();
    EXPECT_EQ(busy.record().confirmed("jobs-running"), true);
    EXPECT_EQ(busy.record().confirmed("full-load"), std::nullopt);
    EXPECT_THAT(busy.record().latency, Not(IsEmpty()));
    for (const auto& second : busy.record().latency)
        EXPECT_FALSE(second.value.bandwidth);
}

TEST(Speed, TwoLanesOfFourAreAFaultUnlessTheLinkIsMadeSo)
{
    for (const bool shouldHaveFour : {true, false}) {
        PracticeCase practice("healthy");
        practice.tamper = [](News& news) {
            if (auto* described = as<news::LinkDescribed>(news);
                described && described->description.link.rate)
                described->description.link.rate->lanes = 2;
            if (auto* seen = as<news::LinkSeen>(news); seen && seen->link.rate)
                seen->link.rate->lanes = 2;
            return true;
        };
        const Step question = practice.nextStep().value();
        EXPECT_EQ(question.instruction,
                  "The link runs at 100 Gb/s (2x HDR). Confirm that it should run at 200 Gb/s (4x HDR).");
        practice.wizard->answer(shouldHaveFour);
        practice.open();
        EXPECT_EQ(practice.finish().callsLinkWell(), !shouldHaveFour);
    }
}

TEST(Speed, ALinkThatIsMadeForTwoLanesNeedsNoSlotForFour)
{
    constexpr PcieRate thirdBy16{16, 8'000};
    SpeedCase practice("healthy", {"0000:41:00.0", thirdBy16, fourthBy16, thirdBy16}, 96);
    practice.tamper = [withPcie = practice.tamper](News& news) {
        if (auto* described = as<news::LinkDescribed>(news); described && described->description.link.rate)
            described->description.link.rate->lanes = 2;
        if (auto* seen = as<news::LinkSeen>(news); seen && seen->link.rate)
            seen->link.rate->lanes = 2;
        return withPcie(news);
    };
    for (Step step = practice.nextStep().value(); step.id != "four-lanes"; step = practice.nextStep().value())
        practice.obey(step);
    practice.wizard->answer(false);
    EXPECT_THAT(practice.verdict().reasons, Contains(HasSubstr("carried 96 Gb/s")));
    EXPECT_EQ(practice.conclusion().kind, VerdictKind::NoFault);
}

TEST(Speed, AWrongSlotShortensNoSoak)
{
    SpeedCase good("healthy", goodSlot, 196);
    SpeedCase narrow("healthy", {"0000:41:00.0", thirdBy8, fourthBy16, thirdBy8}, 52);
    good.finish();
    narrow.finish();
    EXPECT_EQ(narrow.record().trials.back().seconds, good.record().trials.back().seconds);
}

} // namespace
} // namespace lt::test
