// Steps that are not done as they were asked, and cases that are left and taken up again.

#include "report/report_text.h"
#include "support/practice_case.h"
#include "wizard/handling.h"

#include <gmock/gmock.h>

#include <regex>

namespace lt::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Slips, TheSameCablePluggedBackInCompletesNoSwap)
{
    for (const bool serials : {false, true}) {
        PracticeCase practice("bad-cable");
        practice.advanceByItself = true;
        if (!serials)
            practice.tamper = hideSerials;
        const Step swap = practice.obeyUntil(Part::Cable);
        practice.session.perform({.kind = StepKind::Reseat});
        practice.pass(30);
        ASSERT_EQ(practice.nextStep(), swap);

        practice.obey(swap);
        EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
        const std::string report = reportText(reportOf(practice.record()));
        EXPECT_THAT(report, HasSubstr(serials ? "spare cable 1 (observed)" : "spare cable 1 (stated)"));
        EXPECT_THAT(report, HasSubstr("Reseated (stated)"));
    }
}

TEST(Slips, DoneWithNothingTouchedIsQuestionedBeforeAnythingCounts)
{
    PracticeCase practice("bad-cable");
    const Step swap = practice.obeyUntil(Part::Cable);
    const auto trials = practice.record().trials.size();
    practice.wizard->answer(true);
    EXPECT_EQ(practice.nextStep()->instruction, "The link never went down. Did you unplug it?");
    practice.wizard->answer(false);

    EXPECT_EQ(practice.nextStep()->instruction, swap.instruction);
    EXPECT_EQ(practice.record().trials.size(), trials);
    EXPECT_EQ(readCase(practice.dir / "case")->fitted, lt::Setup{});
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
}

TEST(Slips, TakingAStepBackLeavesTheOneBeforeIt)
{
    PracticeCase practice("bad-cable");
    practice.obeyUntil(Part::Cable);
    CaseRecord record = practice.record();
    const auto add = [&](EventKind what) { record.apply({record.lastAt, std::move(what)}); };
    add(event::LinkChanged{{PortState::Down}});
    add(event::LinkChanged{practice.record().link()});
    add(event::Answered{true});
    const int next = static_cast<int>(record.steps.size()) + 1;
    add(event::Asked{{.number = next, .kind = StepKind::Fit, .unit = Unit{Part::Nic, 1}}});
    add(event::Answered{true});
    add(event::Asked{{.number = next + 1, .id = "link-never-down"}});
    add(event::Answered{false});
    const RackStatus rack{.now = record.lastAt + Seconds(600), .inContact = true, .steadyFor = Seconds(600)};
    for (Move made;
         std::holds_alternative<move::Record>(made = nextMove({record, Reasoning(record), {}, {}, rack}));)
        std::ranges::for_each(std::get<move::Record>(made).events, add);
    EXPECT_EQ(record.fitted, (lt::Setup{{1, 0, 0}}));
}

TEST(Slips, AStepWithoutADropIsStatedAndNotListedAsADropOfOurs)
{
    PracticeCase practice("bad-cable");
    practice.nextStep();
    practice.wizard->answer(true);
    EXPECT_EQ(practice.nextStep()->id, "link-never-down");
    practice.wizard->answer(true);
    practice.nextStep();
    practice.wizard->stop();
    EXPECT_EQ(practice.record().trials.at(1).start.basis, Basis::Stated);
    EXPECT_THAT(reportText(reportOf(practice.record())), Not(HasSubstr("drops were ours")));
}

TEST(Slips, AWrongPortIsShownAtOnceAndNamesTheTrial)
{
    PracticeCase practice("bad-port");
    practice.advanceByItself = true;
    Step move = practice.obeyUntil(Part::SwitchPort);
    EXPECT_EQ(unaskedChangeAlarm(practice.record()), "");
    move.port = 9;
    practice.session.perform(move);
    practice.passUntil([&] { return practice.link().state().state == PortState::Active; });
    EXPECT_THAT(unaskedChangeAlarm(practice.record()), HasSubstr("leaf1 port 9, not on port 5"));

    const auto trials = practice.record().trials.size();
    practice.wizard->answer(true);
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::SwitchPort));
    EXPECT_EQ(practice.record().trials.at(trials).start.name, "Port 9");
    EXPECT_THAT(reportText(reportOf(practice.record())), HasSubstr("Moved to leaf1 port 9 (observed)"));
}

TEST(Slips, ANewCableInPlaceOfAReseatIsShownAtOnceByItsSerialNumber)
{
    PracticeCase practice("bad-cable");
    practice.advanceByItself = true;
    ASSERT_EQ(practice.nextStep()->kind, StepKind::Reseat);
    practice.session.perform({.kind = StepKind::Fit, .unit = Unit{Part::Cable, 1}});
    practice.pass(10);
    EXPECT_THAT(unaskedChangeAlarm(practice.record()), HasSubstr("shows another cable"));
    practice.wizard->answer(true);
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
}

TEST(Breaks, ABreakAtAStepIsNotTimeSpent)
{
    PracticeCase practice("bad-cable");
    practice.obeyUntil(Part::Cable);
    practice.wizard.reset();
    const std::string stored = contentOf(practice.dir / "case");
    const std::regex time(R"re(("(?:at|from)":)(\d+))re");
    std::string earlier;
    auto rest = stored.cbegin();
    for (std::smatch found; std::regex_search(rest, stored.cend(), found, time); rest = found[0].second)
        earlier += found.prefix().str() + found.str(1) + std::to_string(std::stoll(found.str(2)) - 9'000'000);
    practice.dir.write("case", earlier.append(rest, stored.cend()));
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
}

TEST(Breaks, ACaseThatRunsOutOfTimeSaysSoAndCanBeGivenMore)
{
    for (const bool more : {false, true}) {
        PracticeCase practice("bad-cable");
        practice.kit = Kit{.spares = {{2, 2}}, .minutesAtHand = 3};
        practice.nextStep();
        if (more)
            practice.wizard->setMinutesAtHand(600);
        EXPECT_EQ(practice.finish().kind, more ? VerdictKind::Faulty : VerdictKind::Inconclusive);
        EXPECT_EQ(
            testing::Matches(Contains(HasSubstr("time at hand")))(practice.record().verdict->value.reasons),
            !more);
    }
}

void changeAdapter(News& news, std::optional<int> farPort)
{
    if (auto* described = as<news::LinkDescribed>(news)) {
        described->description.nearEnd.guid = "0x0200000000ffffff";
        if (auto& farEnd = described->description.link.farEnd; farEnd && farPort)
            farEnd->port = *farPort;
    }
}

TEST(Breaks, AnotherMachineOfTheSameNameIsRefused)
{
    PracticeCase practice("bad-cable");
    practice.nextStep();
    const std::string stored = contentOf(practice.dir / "case");
    practice.tamper = [](News& news) { return changeAdapter(news, 1), true; };
    practice.open();
    practice.pass(3);
    EXPECT_THAT(practice.wizard->problem().value().cause, HasSubstr("another machine"));
    EXPECT_EQ(contentOf(practice.dir / "case"), stored);
}

TEST(Breaks, AnAdapterThatWasReplacedMeanwhileIsNotTakenForTheOriginal)
{
    PracticeCase practice("bad-cable");
    practice.tamper = hideSerials;
    practice.nextStep();
    practice.tamper = [](News& news) { return changeAdapter(news, {}), hideSerials(news); };
    practice.open();
    practice.obey(*practice.nextStep());
    practice.passUntil([&] { return practice.record().trials.size() == 2; });
    EXPECT_EQ(practice.record().trials.back().start.setup[Part::Nic], 1);
    EXPECT_TRUE(practice.noticed("other-part"));
}

} // namespace
} // namespace lt::test
