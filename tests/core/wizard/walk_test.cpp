#include "casefile/event_codec.h"
#include "report/report_text.h"
#include "support/practice_case.h"
#include "wizard/stock.h"

#include <gmock/gmock.h>

#include <random>
#include <sstream>

namespace lt::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

void shorten(Settings& settings)
{
    settings.longestQuietSpell = Seconds(0);
    settings.faintestErrorsPerMinute = 20;
    settings.linkWait = Seconds(20);
}

void stickSymbolErrors(News& news, End end)
{
    if (auto* read = as<Observation>(news); read && read->end == end)
        read->readings["symbol_error"] = {65'535, 16};
}

TEST(Walk, AdvancesByItselfOnANewPortSerialOrGuidButNeverOnAReseat)
{
    for (const auto& [scenario, part] : {std::pair{"bad-port", Part::SwitchPort}, {"bad-nic", Part::Nic}}) {
        PracticeCase practice(scenario);
        practice.advanceByItself = true;
        while (const auto step = practice.nextStep()) {
            practice.pass(30);
            ASSERT_EQ(practice.record().pendingStep()->number, step->number);
            practice.session.perform(*step);
            practice.pass(8);
            const auto& answer = practice.record().steps.at(step->number - 1).answer;
            ASSERT_EQ(answer.has_value(), step->kind == StepKind::Fit) << step->title;
            ASSERT_TRUE(!answer || answer->value.basis == Basis::Observed);
            practice.wizard->answer(true);
        }
        EXPECT_THAT(practice.conclusion().parts, ElementsAre(part));
    }
}

TEST(Walk, AFlappingLinkDoesNotAnswerStepsByItself)
{
    PracticeCase practice("flapping");
    practice.advanceByItself = true;
    practice.nextStep();
    practice.pass(120);
    EXPECT_EQ(practice.record().pendingStep()->number, 1);
}

TEST(Walk, GoesOnFromThePortThatWasReallyUsed)
{
    PracticeCase practice("bad-port");
    Step step = practice.obeyUntil(Part::SwitchPort);
    step.port = 9;
    practice.obey(step);
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::SwitchPort));
    EXPECT_TRUE(practice.noticed("wrong-port"));
    EXPECT_EQ(practice.record().portOfUnit.at(1), 9);
}

TEST(Walk, AMoveThatNeverHappensClearsNoPort)
{
    PracticeCase practice("bad-port");
    while (const auto step = practice.nextStep())
        practice.obey(step->port ? Step{.kind = StepKind::Reseat} : *step);
    EXPECT_THAT(practice.conclusion().byElimination, ElementsAre(Part::SwitchPort));
    for (const Trial& trial : practice.record().trials)
        EXPECT_EQ(trial.start.setup[Part::SwitchPort], 0);
}

TEST(Walk, TheMapperIsAskedForAfterEachMoveAndBeforeAnyTrial)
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

TEST(Walk, ASpareThatTrainsNarrowIsSetAsideInsteadOfBelieved)
{
    PracticeCase practice("bad-cable");
    practice.tamper = [&](News& news) {
        if (auto* seen = as<news::LinkSeen>(news);
            seen && seen->link.rate && practice.link().fitted(Part::Cable) == 1)
            seen->link.rate->lanes = 1;
        return true;
    };
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
    EXPECT_TRUE(practice.noticed("link-degraded"));
    EXPECT_EQ(practice.record().fitted[Part::Cable], 2);
    for (const Trial& trial : practice.record().trials)
        EXPECT_TRUE(trial.start.setup[Part::Cable] != 1 || trial.end->outcome == Outcome::Unusable);
}

TEST(Walk, APortThatNeverComesUpIsSetAside)
{
    PracticeCase practice("bad-port");
    practice.tamper = [&](News& news) {
        if (auto* seen = as<news::LinkSeen>(news); seen && practice.link().port() == 5)
            seen->link = {PortState::Down};
        return true;
    };
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::SwitchPort));
    EXPECT_TRUE(practice.noticed("link-down"));
    EXPECT_EQ(practice.link().port(), 6);
}

TEST(Walk, WithTheFarEndUnreadAQuietLinkIsInconclusive)
{
    for (const char* scenario : {"healthy", "bad-port"}) {
        PracticeCase practice(scenario);
        shorten(practice.settings);
        practice.tamper = hideFarEnd;
        EXPECT_EQ(practice.finish().kind, VerdictKind::Inconclusive) << scenario;
        EXPECT_THAT(practice.record().verdict->value.reasons, Contains(HasSubstr("unmeasured")));
    }
}

TEST(Walk, WithTheFarEndUnreadErrorsAtTheNodeAreStillTraced)
{
    PracticeCase practice("bad-nic");
    practice.tamper = hideFarEnd;
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Nic));
}

TEST(Walk, AStuckCounterNeverMakesALinkHealthy)
{
    PracticeCase practice("healthy");
    shorten(practice.settings);
    practice.tamper = [](News& news) { return stickSymbolErrors(news, End::Far), true; };
    EXPECT_EQ(practice.nextStep()->id, "counter-stuck");
    EXPECT_EQ(practice.finish().kind, VerdictKind::Inconclusive);
}

TEST(Walk, ACounterThatFillsMidCaseDoesNotCondemnWhatWasSwappedLast)
{
    PracticeCase practice("bad-nic");
    shorten(practice.settings);
    practice.obey(practice.obeyUntil(Part::Cable));
    practice.tamper = [](News& news) {
        stickSymbolErrors(news, End::Near);
        if (auto* read = as<Observation>(news))
            read->readings["port_rcv_errors"] = {0};
        return true;
    };
    EXPECT_EQ(practice.finish().kind, VerdictKind::Inconclusive);
    EXPECT_TRUE(practice.noticed("cannot-measure"));
}

TEST(Walk, GoesOnOnceAStuckCounterIsCleared)
{
    PracticeCase practice("healthy");
    shorten(practice.settings);
    practice.tamper = [](News& news) { return stickSymbolErrors(news, End::Far), true; };
    practice.nextStep();
    practice.tamper = {};
    EXPECT_EQ(practice.finish().kind, VerdictKind::NoFault);
}

TEST(Walk, LostContactIsAGapAndTheSoakWaitsItOut)
{
    PracticeCase practice("dirty-connector");
    practice.obey(*practice.nextStep());
    practice.pass(20);
    practice.tamper = [](News&) { return false; };
    practice.pass(1000);
    EXPECT_EQ(practice.wizard->stage(), Stage::Soaking);
    EXPECT_LT(practice.record().openTrial()->seconds, 20);
    practice.tamper = {};
    EXPECT_EQ(practice.finish().kind, VerdictKind::Cleared);
}

TEST(Walk, OnlyTheSecondInProgressIsNotOnDisk)
{
    PracticeCase practice("healthy");
    practice.open();
    practice.pass(3);
    for (int sample = 0; sample < 30; ++sample) {
        practice.session.rack()->advance(SimulatedLink::step);
        practice.wizard->tick();
        const Instant storedUntil = readCase(practice.dir / "case")->secondsUntil;
        EXPECT_LE(practice.session.rack()->now() - storedUntil, Seconds(1));
    }
}

TEST(Walk, RefusedStepsAreSkipped)
{
    PracticeCase practice("bad-cable");
    while (const auto step = practice.nextStep())
        step->unit && step->unit->part == Part::Cable ? practice.obey(*step) : practice.wizard->answer(false);
    EXPECT_THAT(practice.conclusion().parts, ElementsAre(Part::Cable));
}

TEST(Walk, NothingIsBorrowedWithoutAYes)
{
    PracticeCase practice("no-spares");
    while (const auto step = practice.nextStep()) {
        ASSERT_NE(step->kind, StepKind::Fit);
        if (step->id == "borrow-neighbour")
            practice.wizard->answer(false);
        else
            practice.obey(*step);
    }
    EXPECT_EQ(practice.record().confirmed("borrow-neighbour"), false);
    EXPECT_THAT(practice.record().verdict->value.actions, Contains(HasSubstr("known good cable")));
}

TEST(Walk, ThePeerIsBorrowedFromLastUnderAnyLogin)
{
    PracticeCase practice("no-spares");
    ASSERT_TRUE(practice.nextStep());
    CaseRecord record = practice.record();
    record.opening.target.peer = "root@node01";
    EXPECT_EQ(stockOf(record).neighbour.value().neighbour, "node03");
}

TEST(Walk, StoppingEarlySaysWhatIsStillSuspected)
{
    PracticeCase practice("bad-cable");
    practice.obeyUntil(Part::Cable);
    practice.wizard->stop();
    EXPECT_EQ(practice.conclusion().kind, VerdictKind::Inconclusive);
    EXPECT_THAT(practice.record().verdict->value.reasons,
                Contains(HasSubstr("Still suspected: the cable (")));
}

TEST(Walk, TheSoakEndsWhenItSaidItWould)
{
    PracticeCase practice("dirty-connector");
    practice.obey(*practice.nextStep());
    practice.passUntil([&] { return practice.wizard->stage() == Stage::Soaking; });
    const auto promised = static_cast<double>(practice.wizard->soakLeft().count());
    practice.finish();
    EXPECT_NEAR(practice.record().trials.back().seconds, promised, 0.2 * promised);
}

TEST(Walk, PropertyReopeningAtAnyMomentRepeatsTheStepAndKeepsTheVerdictRight)
{
    for (unsigned seed = 0; seed < 6; ++seed) {
        PracticeCase practice("bad-cable", seed);
        std::mt19937 random(seed);
        for (practice.open(); !practice.record().verdict;) {
            practice.pass(static_cast<int>(random() % 25));
            const auto* pending = practice.record().pendingStep();
            const auto before = pending ? std::optional(*pending) : std::nullopt;
            practice.open();
            if (before) {
                ASSERT_EQ(practice.nextStep(), before) << "seed " << seed;
                practice.obey(*before);
            }
        }
        EXPECT_THAT(practice.conclusion().parts, ElementsAre(Part::Cable)) << "seed " << seed;
    }
}

TEST(Walk, PropertyErrorsDuringHandlingNeverCount)
{
    for (unsigned seed = 0; seed < 20; ++seed) {
        PracticeCase practice("dirty-connector", seed);
        shorten(practice.settings);
        practice.settings.linkWait = Seconds(60);
        std::mt19937 random(seed);
        practice.nextStep();
        // A fumbling hand: the plug goes in and out, also after "done". Each training brings errors.
        const auto answerAfter = random() % 3;
        for (unsigned fumble = 0; fumble < 3; ++fumble) {
            practice.link().pull();
            practice.pass(1 + static_cast<int>(random() % 4));
            practice.link().plug();
            if (fumble == answerAfter)
                practice.wizard->answer(true);
            practice.pass(static_cast<int>(random() % (fumble == 1 ? 12 : 7)));
        }
        EXPECT_EQ(practice.finish().kind, VerdictKind::Cleared) << "seed " << seed;
        EXPECT_EQ(practice.record().steps.size(), 1) << "seed " << seed;
    }
}

TEST(Walk, ImpossibleLatencyFromANodeLeavesTheCaseReadable)
{
    PracticeCase practice("healthy");
    int seconds = 0;
    practice.tamper = [&](News& news) {
        if (auto* measured = as<news::LatencyMeasured>(news); measured && ++seconds % 2 == 0)
            measured->latency.total = std::chrono::days(2);
        return true;
    };
    practice.passUntil([&] { return seconds == 6; });
    EXPECT_EQ(readCase(practice.dir / "case").value().latency.size(), 3U);
}

TEST(Walk, PropertyCongestionOrLatencyAloneNeverNamesAPart)
{
    for (unsigned seed = 0; seed < 20; ++seed) {
        PracticeCase practice("healthy", seed);
        shorten(practice.settings);
        std::mt19937_64 random(seed);
        std::uint64_t blocked = 0;
        practice.tamper = [&](News& news) {
            if (auto* read = as<Observation>(news); read && seed % 2 == 0)
                for (const char* name : {"port_xmit_wait", "port_xmit_discards", "VL15_dropped"})
                    read->readings[name] = {blocked += random() % 1'000'000};
            if (auto* measured = as<news::LatencyMeasured>(news)) {
                measured->latency.max = Milliseconds(1 + random() % 2000);
                measured->latency.total += measured->latency.max;
                measured->latency.over[1].count = random() % 1000;
            }
            return true;
        };
        EXPECT_EQ(practice.finish().kind, seed % 2 == 0 ? VerdictKind::NotHardware : VerdictKind::NoFault)
            << "seed " << seed;
        EXPECT_THAT(practice.record().steps, testing::IsEmpty());
    }
}

TEST(Walk, PropertyTheBeliefThatKeepsUpEqualsOneFromTheStoredCase)
{
    for (const char* scenario : {"bad-spare", "flapping", "bad-fibre", "no-spares"}) {
        PracticeCase practice(scenario, 3);
        shorten(practice.settings);
        for (int steps = 0; const auto step = practice.nextStep(); ++steps) {
            const CaseRecord stored = readCase(practice.dir / "case").value();
            ASSERT_EQ(Reasoning(stored).investigation().belief().suspicion(), practice.wizard->suspicion())
                << scenario;
            practice.obey(*step);
            if (steps != 1)
                continue;
            practice.pass(11);
            practice.tamper = [](News&) { return false; };
            practice.pass(20);
            practice.tamper = {};
        }
    }
}

TEST(Walk, AStoredCaseKeepsItsValuesWhateverTheToolsTextWouldNowMean)
{
    PracticeCase practice("bad-fibre");
    practice.finish();
    std::string withoutText;
    std::istringstream lines(contentOf(practice.dir / "case"));
    for (std::string line; std::getline(lines, line);) {
        Event event = decodeEvent(line).value().value();
        if (auto* ran = std::get_if<event::ToolRan>(&event.what))
            ran->out = "no parser knows this";
        withoutText += encodeEvent(event) + '\n';
    }
    EXPECT_EQ(reportText(reportOf(caseFrom(withoutText, "case").value())),
              reportText(reportOf(practice.record())));
}

} // namespace
} // namespace lt::test
