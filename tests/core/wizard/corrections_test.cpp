#include "casefile/event_codec.h"
#include "report/report_text.h"
#include "support/practice_case.h"

#include <gmock/gmock.h>

#include <random>
#include <sstream>

namespace lt::test {
namespace {

using namespace correction;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const Step reseating{.kind = StepKind::Reseat};

Step fittingCable(int number)
{
    return {.kind = StepKind::Fit, .unit = Unit{Part::Cable, number}};
}

Work workOf(const Step& step)
{
    return step.unit ? Work{Work::Kind::Fit, {*step.unit}} : Work{Work::Kind::Reseat};
}

struct CaseWithoutSerials : PracticeCase {
    explicit CaseWithoutSerials(std::string_view scenario, std::uint64_t seed = 1)
        : PracticeCase(scenario, seed)
    {
        tamper = hideSerials;
    }
};

/// The case as it would be if each step had been asked as `truth` has it, and then answered with Done.
CaseRecord withTrueSteps(const std::string& content, const std::map<int, Step>& truth)
{
    CaseRecord twin;
    std::istringstream lines(content);
    for (std::string line; std::getline(lines, line);) {
        Event event = decodeEvent(line).value().value();
        if (const auto* did = std::get_if<event::Did>(&event.what)) {
            twin.steps.back().withdrawn = !twin.steps.back().answer;
            twin.apply({did->from, event::Asked{truth.at(did->step.number)}});
            event.what = event::Answered{true};
        }
        if (auto* asked = std::get_if<event::Asked>(&event.what); asked && truth.contains(asked->step.number))
            asked->step = truth.at(asked->step.number);
        if (auto* started = std::get_if<event::TrialStarted>(&event.what))
            started->setup = twin.fitted;
        if (!std::holds_alternative<event::Amended>(event.what))
            twin.apply(event);
    }
    return twin;
}

TEST(Corrections, TheBeliefIsThatOfTheTrueStepsWhateverWasSaidFirst)
{
    int corrected = 0;
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        std::mt19937_64 random(seed);
        CaseWithoutSerials practice(
            std::array{"bad-cable", "bad-port", "dirty-connector", "two-faults"}[seed % 4], seed);
        practice.settings.longestQuietSpell = Seconds(20);
        std::map<int, Step> truth;
        std::vector<int> lies;
        int cable = 0;
        const auto correctOne = [&] {
            std::ranges::shuffle(lies, random);
            const auto made = practice.wizard->correct(Amend{lies.back(), workOf(truth.at(lies.back()))});
            EXPECT_TRUE(made) << made.error().text();
            lies.pop_back();
            ++corrected;
        };
        for (int turn = 0; turn < 7; ++turn) {
            const auto asked = practice.nextStep();
            if (!asked)
                break;
            const auto draw = asked->physical() ? random() % 6 : 5;
            const Step other = random() % 2 == 0 ? reseating : fittingCable(static_cast<int>(random() % 4));
            // A move shows on the link, so nobody can be wrong about one.
            const bool lying = draw < 2 && (!asked->unit || asked->unit->part == Part::Cable);
            const Step done = lying || draw == 2 ? other : *asked;
            practice.session.perform(done);
            cable = done.unit && done.unit->part == Part::Cable ? done.unit->number : cable;
            if (draw == 2)
                ASSERT_TRUE(practice.wizard->correct(Did{workOf(done)}));
            else
                practice.wizard->answer(true);
            if (lying || draw == 2)
                truth[static_cast<int>(practice.record().steps.size())] = done;
            if (lying)
                lies.push_back(asked->number);
            practice.pass(static_cast<int>(20 + random() % 20));
            if (!lies.empty() && random() % 3 == 0)
                correctOne();
            if (random() % 4 == 0) {
                practice.open();
                practice.link().fit({Part::Cable, cable});
                practice.link().plug();
            }
        }
        while (!lies.empty())
            correctOne();
        ASSERT_TRUE(practice.wizard->correct(GoOn{}));
        practice.pass(8);

        const CaseRecord twin = withTrueSteps(contentOf(practice.dir / "case"), truth);
        EXPECT_EQ(practice.record().fitted[Part::Cable], cable) << seed;
        const Suspicion expected = Reasoning(twin, true).investigation().belief().suspicion();
        const Suspicion found = practice.wizard->suspicion();
        for (const Part part : valuesOf<Part>())
            EXPECT_NEAR(found.parts[part], expected.parts[part], 1e-9) << seed;
        EXPECT_NEAR(found.contact, expected.contact, 1e-9) << seed;
    }
    EXPECT_GT(corrected, 20);
}

TEST(Corrections, ANewCableInPlaceOfAReseatIsNoCuredContact)
{
    for (const bool toldAtOnce : {true, false}) {
        CaseWithoutSerials practice("bad-cable");
        const Step asked = practice.nextStep().value();
        ASSERT_EQ(asked.kind, StepKind::Reseat);
        practice.session.perform(fittingCable(1));
        if (toldAtOnce) {
            ASSERT_TRUE(practice.wizard->correct(Did{workOf(fittingCable(1))}));
        } else {
            practice.wizard->answer(true);
            EXPECT_EQ(practice.finish().kind, VerdictKind::Cleared);
            ASSERT_TRUE(practice.wizard->correct(Amend{asked.number, workOf(fittingCable(1))}));
            EXPECT_EQ(readCase(practice.dir / "case")->withdrawnVerdicts.size(), 1);
        }
        EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
        EXPECT_EQ(practice.record().trials.at(1).start.name, "Spare cable");
        EXPECT_THAT(reportText(reportOf(practice.record())),
                    AllOf(HasSubstr("Fitted spare cable 1 (stated)"), Not(HasSubstr("Reseated"))));
    }
}

TEST(Corrections, WhatTheLinkShowedCannotBeUnsaid)
{
    PracticeCase practice("bad-cable");
    const Step swap = practice.obeyUntil(Part::Cable);
    practice.obey(swap);
    practice.nextStep();
    const std::string stored = contentOf(practice.dir / "case");
    EXPECT_THAT(practice.wizard->correct(Amend{swap.number}).error().cause,
                HasSubstr("showed spare cable 1"));
    EXPECT_FALSE(practice.wizard->correct(Amend{99}));
    EXPECT_FALSE(practice.wizard->correct(Did{{Work::Kind::Fit, {{Part::HostModule, 1}}}}));
    EXPECT_FALSE(practice.wizard->correct(Spares{{{-1}}}));
    EXPECT_EQ(contentOf(practice.dir / "case"), stored);

    practice.session.perform(fittingCable(0));
    ASSERT_TRUE(practice.wizard->correct(Undo{}));
    EXPECT_EQ(practice.record().fitted, lt::Setup());
    EXPECT_EQ(practice.record().trials.back().start.setup[Part::Cable], 1);
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
}

TEST(Corrections, AnUndoneSwapIsAskedAgainAndSaysWhy)
{
    CaseWithoutSerials practice("bad-cable");
    const Step swap = practice.obeyUntil(Part::Cable);
    practice.session.perform(reseating);
    practice.wizard->answer(true);
    practice.nextStep();
    ASSERT_TRUE(practice.wizard->correct(Undo{}));
    EXPECT_EQ(practice.record().trials.back().start.name, "Reseat") << "the link did drop";
    const Step again = practice.nextStep().value();
    EXPECT_EQ(again.instruction, swap.instruction);
    EXPECT_THAT(again.reason, HasSubstr("but it was not done"));
}

TEST(Corrections, ASwapThatWasNeverMadeReturnsNoAdapter)
{
    CaseWithoutSerials practice("bad-cable");
    practice.kit = Kit{.spares = {{1, 2, 0}}};
    practice.obeyUntil(Part::Cable);
    practice.session.perform(reseating);
    practice.wizard->answer(true);
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
}

TEST(Corrections, EachReasonForANoHasItsOwnEffect)
{
    const auto cablesAskedAfter = [](Hindrance why) {
        PracticeCase practice("bad-cable");
        practice.obeyUntil(Part::Cable);
        EXPECT_TRUE(practice.wizard->correct(Cannot{why}));
        std::set<int> spares;
        while (const auto step = practice.nextStep()) {
            if (step->unit && step->unit->part == Part::Cable && !step->unit->original())
                spares.insert(step->unit->number);
            practice.obey(*step);
        }
        return spares;
    };
    EXPECT_THAT(cablesAskedAfter(Hindrance::NoSpare), ElementsAre());
    EXPECT_THAT(cablesAskedAfter(Hindrance::NoReach), ElementsAre(2));
    EXPECT_THAT(cablesAskedAfter(Hindrance::Later), ElementsAre(1));
}

TEST(Corrections, APortThatIsOutOfReachIsNotOfferedAgain)
{
    PracticeCase practice("bad-port");
    const Step first = practice.obeyUntil(Part::SwitchPort);
    ASSERT_TRUE(practice.wizard->correct(Cannot{Hindrance::NoReach}));
    EXPECT_NE(practice.obeyUntil(Part::SwitchPort).port.value(), first.port);
}

TEST(Corrections, ANoCanBeTakenBackAndSoDoesANewSpare)
{
    for (const Correction& correction : std::vector<Correction>{Undo{}, Spares{{{3}}}}) {
        PracticeCase practice("bad-cable");
        practice.obeyUntil(Part::Cable);
        practice.wizard->answer(false);
        EXPECT_NE(practice.nextStep()->unit, (Unit{Part::Cable, 1}));
        ASSERT_TRUE(practice.wizard->correct(correction));
        EXPECT_EQ(practice.nextStep()->unit, (Unit{Part::Cable, 1}));
    }
}

TEST(Corrections, AnOwnStepIsAskedAtOnceAndTwoThingsCountAsBoth)
{
    PracticeCase practice("bad-port");
    practice.nextStep();
    const Action move{Unit{Part::SwitchPort, 1}};
    EXPECT_GT(practice.wizard->gainOf(move)->share, 0.1);
    ASSERT_TRUE(practice.wizard->correct(OwnStep{move}));
    Step own = practice.nextStep().value();
    EXPECT_EQ(own.unit, move.fit);
    own.also = {{Part::Cable, 1}};
    practice.session.perform(own);
    ASSERT_TRUE(practice.wizard->correct(Did{{Work::Kind::Fit, own.also, own.port}}));
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::SwitchPort));
    EXPECT_EQ(practice.record().trials.at(1).start.setup, (lt::Setup{{1, 1}}));
}

TEST(Corrections, ASoakCanBeLongerAndASkippedOneClearsNothing)
{
    PracticeCase longer("bad-cable");
    longer.passUntil([&] { return longer.wizard->stage() == Stage::Soaking; });
    ASSERT_TRUE(longer.wizard->correct(SoakMore{300}));
    longer.nextStep();
    EXPECT_GE(longer.record().trials.at(0).seconds, 300);

    PracticeCase skipped("healthy");
    skipped.passUntil(
        [&] { return skipped.record().openTrial() && skipped.record().trials[0].seconds > 200; });
    ASSERT_TRUE(skipped.wizard->correct(SoakMore{0}));
    while (skipped.nextStep())
        skipped.wizard->answer(false);
    EXPECT_LT(skipped.record().trials.at(0).seconds, 205);
    EXPECT_EQ(skipped.conclusion().kind, VerdictKind::Inconclusive);
}

TEST(Corrections, ACaseGoesOnAfterStopAndSeesAPartThatWasChangedMeanwhile)
{
    PracticeCase practice("bad-cable");
    practice.nextStep();
    practice.wizard->stop();
    practice.session.perform(fittingCable(1));
    practice.pass(20);
    ASSERT_TRUE(practice.wizard->correct(GoOn{}));
    practice.nextStep();
    EXPECT_TRUE(practice.noticed("other-part"));
    EXPECT_NE(practice.record().trials.back().start.setup[Part::Cable], 0);
    EXPECT_EQ(practice.record().withdrawnVerdicts.size(), 1);
}

TEST(Corrections, AFailedAcceptanceSoakIsEvidenceOnceTheCaseGoesOn)
{
    CaseWithoutSerials practice("bad-cable");
    practice.nextStep();
    practice.session.perform(fittingCable(1));
    practice.wizard->answer(true);
    ASSERT_EQ(practice.finish().kind, VerdictKind::Cleared);
    practice.session.perform(fittingCable(0));
    practice.pass(20);
    practice.wizard->startAcceptance(Seconds(60));
    practice.passUntil([&] { return !practice.record().withdrawnVerdicts.empty(); });
    ASSERT_TRUE(practice.wizard->correct(GoOn{}));
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
}

} // namespace
} // namespace lt::test
