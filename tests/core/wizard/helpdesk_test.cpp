#include "casefile/event_codec.h"
#include "practice_case.h"
#include "wizard/requests.h"
#include "wizard/stock.h"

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

TEST(Stock, ThePeerIsBorrowedFromLastUnderAnyLogin)
{
    PracticeCase practice("no-spares");
    ASSERT_TRUE(practice.nextStep());
    CaseRecord record = practice.record();
    record.opening.target.peer = "root@node01";
    EXPECT_EQ(stockOf(record).neighbour.value().neighbour, "node03");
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

/// A case on the practice rack, taken for real, at a site where an earlier case condemned a cable and a
/// port of the same switch.
struct CaseWithHistory : PracticeCase {
    CaseWithHistory(std::string_view scenario, const std::string& cable, int port) : PracticeCase(scenario)
    {
        PracticeCase earlier(scenario);
        earlier.open();
        LinkDescription link = *earlier.record().original;
        link.link.farEnd->port = port;
        std::string lines;
        for (const auto& what : std::vector<decltype(Event::what)>{
                 event::Opened{.id = "K7-042"}, event::LinkDescribed{link},
                 event::Concluded{{{VerdictKind::Faulty, {Part::Cable, Part::SwitchPort}}}},
                 event::PaperworkSet{{{"cable_serial", cable}}}})
            lines += encodeEvent({steadyNow(), what}) + '\n';
        dir.write("earlier.ltcase", lines);
        const auto history = std::make_shared<records::History>(std::vector{dir.path()});
        history->finish();
        site = {std::make_shared<records::Inventory>(
                    records::loadInventory(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/inventory.csv").value()),
                history};
    }
};

TEST(SiteRecords, ACondemnedSpareIsNamedBeforeItIsFittedAndNotTestedUnasked)
{
    CaseWithHistory practice("bad-cable", "SIM-C5521-2", 11);
    const Step swap = practice.obeyUntil(Part::Cable);
    EXPECT_THAT(swap.reason, HasSubstr("Don't take SIM-C5521-2 (case K7-042)"));
    practice.obey(swap);
    EXPECT_EQ(practice.nextStep()->id, "condemned-spare");
    practice.wizard->answer(false);
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
    for (const Trial& trial : practice.record().trials)
        EXPECT_TRUE(trial.start.setup[Part::Cable] != 1 || trial.seconds == 0);
    EXPECT_EQ(practice.record().fitted[Part::Cable], 2);
}

TEST(SiteRecords, ACondemnedPortIsPassedOverAndTheStepSaysWhereToGo)
{
    const int nearest = PracticeCase("bad-port").obeyUntil(Part::SwitchPort).port.value();
    CaseWithHistory practice("bad-port", "SIM-C5520-1", nearest);
    const Step move = practice.obeyUntil(Part::SwitchPort);
    EXPECT_NE(move.port.value(), nearest);
    std::string findings;
    for (const auto& each : practice.record().findings)
        findings += each.value.text + '\n';
    EXPECT_THAT(findings, HasSubstr("Beware of leaf1 port " + std::to_string(nearest) + ": case K7-042"));
    EXPECT_THAT(findings, HasSubstr("Beware of the original cable: case K7-042"));
    EXPECT_EQ(practice.record().flagged.size(), 2);
    EXPECT_THAT(whereText(practice.record(), move),
                HasSubstr("leaf1 is in rack R12, U42; the original port is labelled 2"));
    EXPECT_EQ(whereText(readCase(practice.dir / "case").value(), {.kind = StepKind::Reseat}),
              whereText(practice.record(), {.kind = StepKind::Reseat}));
}

} // namespace
} // namespace lt::test
