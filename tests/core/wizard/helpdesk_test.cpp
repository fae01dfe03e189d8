#include "support/practice_case.h"
#include "wizard/requests.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void request(PracticeCase& practice, Request wanted, const std::string& text = {})
{
    practice.wizard->receive({std::to_string(practice.record().messages.size()), "noc", text, wanted});
}

TEST(Requests, AnAcceptedStepTakesThePlaceOfTheWaitingOneAndCountsAsEvidence)
{
    PracticeCase practice("bad-cable");
    const Step own = practice.nextStep().value();
    request(practice, {StepKind::Fit, Unit{Part::Cable, 3}}, "Take one of the new batch.");
    practice.pass(3);
    EXPECT_EQ(*practice.record().pendingStep(), own);
    ASSERT_TRUE(practice.wizard->answerRequest(true));

    practice.open();
    const Step asked = practice.nextStep().value();
    EXPECT_EQ(asked.number, own.number + 1);
    EXPECT_EQ(asked.unit, (Unit{Part::Cable, 3}));
    EXPECT_EQ(asked.reason, "Asked for by noc: Take one of the new batch.");
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
    const Trial& trial = practice.record().trials.at(1);
    EXPECT_EQ(trial.start.setup[Part::Cable], 3);
    EXPECT_THAT(practice.conclusion().trials, testing::Contains(trial.number));
    EXPECT_EQ(
        std::ranges::count(practice.record().steps, "noc", [](auto& each) { return each.step.askedBy; }), 1);
}

TEST(Requests, ADeclinedOrImpossibleOneChangesNothing)
{
    PracticeCase practice("bad-cable");
    practice.open();
    request(practice, {StepKind::Reseat});
    EXPECT_THAT(practice.wizard->answerRequest(true).error().cause, HasSubstr("as it was found"));
    const Step own = practice.nextStep().value();
    ASSERT_TRUE(practice.wizard->answerRequest(false));
    for (const Unit unit : {Unit{Part::Cable, 0}, Unit{Part::HostModule, 1}}) {
        request(practice, {StepKind::Fit, unit});
        EXPECT_FALSE(practice.wizard->answerRequest(true));
        ASSERT_TRUE(practice.wizard->answerRequest(false));
    }
    EXPECT_FALSE(openRequest(practice.record()));
    EXPECT_EQ(practice.nextStep(), own);
}

TEST(Requests, NoSwitchIsShutDownForAnAdapter)
{
    PracticeCase practice("bad-cable");
    ASSERT_TRUE(practice.nextStep());
    CaseRecord record = practice.record();
    const Request adapter{StepKind::Fit, Unit{Part::Nic, 1}};
    EXPECT_EQ(obstacleTo(adapter, record), "");
    record.original->nearEnd.isSwitch = true;
    EXPECT_THAT(obstacleTo(adapter, record), HasSubstr("no adapter"));
}

TEST(Requests, AQuestionIsAnsweredWhileTheTrialGoesOn)
{
    PracticeCase practice("bad-cable");
    practice.passUntil([&] { return practice.record().openTrial() != nullptr; });
    request(practice, {StepKind::Enter}, "What colour is the LED?");
    ASSERT_TRUE(practice.wizard->answerRequest(true));
    EXPECT_EQ(practice.nextStep()->instruction, "What colour is the LED?");
    const std::string answer = "Amber on the switch, and it blinks about twice a second.";
    practice.wizard->enter(answer);
    EXPECT_EQ(practice.record().steps.back().answer->value.text, answer);
    EXPECT_TRUE(practice.record().openTrial());
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
}

TEST(Requests, NoneGetsPastASafetyQuestion)
{
    PracticeCase practice("busy-node");
    ASSERT_EQ(practice.nextStep()->id, "jobs-running");
    request(practice, {StepKind::Confirm}, "Pull the cable.");
    ASSERT_TRUE(practice.wizard->answerRequest(true));
    EXPECT_EQ(practice.nextStep()->id, "jobs-running");
}

} // namespace
} // namespace lt::test
