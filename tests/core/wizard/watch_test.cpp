#include "casefile/watch_text.h"
#include "report/margin_tables.h"
#include "safety/close_out.h"
#include "support/practice_case.h"
#include "wizard/requests.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

/// The nightly drops, left for the first time: on the spare cable, which cures them.
struct LeftCase : PracticeCase {
    LeftCase() : PracticeCase("nightly-drops")
    {
        settings.longestQuietSpell = Seconds(20);
        while (nextStep().value().kind != StepKind::Leave)
            obey(*record().pendingStep());
        wizard->answer(true);
        passUntil([this] { return wizard->stage() == Stage::OnWatch; });
    }

    /// At the watch's end, with the counters as `change` makes them.
    const Watch& recheck(const std::function<void(Observation&)>& change)
    {
        attended = false;
        tamper = [change](News& news) {
            if (auto* seen = as<Observation>(news))
                change(*seen);
            return true;
        };
        open();
        passUntil([this] { return wizard->stage() == Stage::OnWatch; });
        return record().openWatch()->watch;
    }
};

std::uint64_t& counterOf(Observation& seen, const std::string& name)
{
    return *seen.readings.at(name).value;
}

TEST(OnWatch, LeavingSaysWhatIsFittedWhatToKeepAndWhetherJobsMayRun)
{
    const LeftCase left;
    EXPECT_EQ(left.record().state(), CaseState::OnWatch);
    EXPECT_EQ(left.record().openWatch()->watch.counters.size(), 2);
    EXPECT_THAT(closeOutOf(left.record()),
                AllOf(Contains(Field(&CloseOutItem::text, HasSubstr("Fitted now: spare cable 1"))),
                      Contains(Field(&CloseOutItem::text, HasSubstr("Label the original cable with case"))),
                      Contains(Field(&CloseOutItem::text, HasSubstr("node02 can take jobs")))));
}

TEST(OnWatch, AHelpdeskCannotAskForHands)
{
    const LeftCase left;
    EXPECT_THAT(obstacleTo({.kind = StepKind::Reseat}, left.record()), HasSubstr("is on watch"));
}

TEST(OnWatch, DropsCountOnceThoughBothEndsCountThem)
{
    LeftCase left;
    const Watch& watch = left.recheck([](Observation& seen) { counterOf(seen, "link_downed") += 9; });
    EXPECT_EQ(watch.drops(), 9);
    EXPECT_TRUE(watch.isExact());
    EXPECT_EQ(left.record().state(), CaseState::NeedsHands);
    EXPECT_FALSE(left.record().pendingStep()) << "nothing is asked of nobody";
}

TEST(OnWatch, ARestartOrAClearedOrFullCounterIsNeverQuiet)
{
    const std::vector<std::pair<std::string, std::function<void(Observation&)>>> upsets{
        {"node02 was restarted",
         [](Observation& seen) {
             seen.origin += seen.end == End::Near ? " another boot" : "";
             counterOf(seen, "link_downed") += 2;
         }},
        {"leaf1 were cleared",
         [](Observation& seen) { counterOf(seen, "port_rcv_packets") /= seen.end == End::Far ? 1000 : 1; }},
        {"node02 were cleared",
         [](Observation& seen) {
             counterOf(seen, "counter_age_ms") %= seen.end == End::Near ? 3'600'000 : ~0ULL;
         }},
    };
    for (const auto& [doubt, upset] : upsets) {
        LeftCase left;
        const Instant planned = *left.record().openWatch()->watch.until;
        const Watch& watch = left.recheck(upset);
        EXPECT_EQ(watch.drops(), 0) << doubt;
        EXPECT_THAT(watchStateText(left.record()), AllOf(HasSubstr(doubt), HasSubstr("are unknown")));
        EXPECT_GT(watch.until, planned + std::chrono::hours(12)) << "the watch starts again";
    }

    LeftCase full;
    const Watch& watch = full.recheck([](Observation& seen) { seen.readings.at("link_downed") = {255, 8}; });
    EXPECT_FALSE(watch.isExact());
    EXPECT_THAT(watchStateText(full.record()),
                AllOf(HasSubstr("needs hands"), HasSubstr("at least"), HasSubstr("is full")));
}

TEST(OnWatch, DropsAfterSomebodyChangedAPartBlameNothing)
{
    LeftCase left;
    left.attended = false;
    left.open();
    left.link().fit({Part::Cable, 0});
    left.link().plug();
    left.session.rack()->advance(Seconds(5));
    left.passUntil([&] { return left.wizard->stage() == Stage::OnWatch; });
    EXPECT_EQ(left.record().openWatch()->watch.drops(), 0);
    EXPECT_THAT(watchStateText(left.record()), AllOf(HasSubstr("needs hands"), HasSubstr("was changed")));

    left.wizard->setAttended(true);
    left.pass(1);
    left.nextStep();
    EXPECT_TRUE(left.noticed("other-part"));
    EXPECT_EQ(left.record().fitted[Part::Cable], 0);
}

TEST(OnWatch, WhereNobodyCanComeBackTheCureStaysAndNothingIsReturned)
{
    PracticeCase practice("nightly-drops");
    practice.settings.longestQuietSpell = Seconds(20);
    while (const auto step = practice.nextStep())
        step->kind == StepKind::Leave ? practice.wizard->answer(false) : practice.obey(*step);
    EXPECT_EQ(practice.conclusion().kind, VerdictKind::Inconclusive);
    EXPECT_EQ(practice.record().fitted[Part::Cable], 1);
}

TEST(OnWatch, TheReportComparesWatchesThatDifferOnlyInThePartToReturn)
{
    LeftCase left;
    left.open();
    left.finish();
    const auto& trials = left.record().trials;
    ASSERT_NE(trials[2].start.setup[Part::SwitchPort], 0) << "the first watch changed the port too";
    EXPECT_THAT(reportOf(left.record()).returns.at(0).fault,
                testing::EndsWith("(trial " + std::to_string(trials.back().number) + ")."));
}

TEST(Margin, TheReportGivesBeforeAfterAndPutBackWithValueLimitAndMargin)
{
    PracticeCase practice("weak-lane");
    practice.finish();
    std::vector<std::string> atSwitch;
    for (const TableRow& row : marginTable(reportOf(practice.record())).rows)
        if (row.cells[1] == "leaf1")
            atSwitch.push_back(row.cells[0] + "|" + row.cells[3] + "|" +
                               row.cells[4].substr(row.cells[4].find(' ') + 1) + "|" +
                               row.detail.substr(0, 6));
    EXPECT_THAT(atSwitch,
                ElementsAre("1 Baseline|1e-5|times OVER|Lane 2", "2 Reseat|1e-5|times OVER|Lane 2",
                            "3 Spare cable|1e-5|times under|", "4 Original cable|1e-5|times OVER|Lane 2",
                            "5 Spare cable|1e-5|times under|"));
}

TEST(Margin, APoorOneFailsTheAcceptanceSoakWithoutAnyError)
{
    for (const std::uint64_t factor : {1, 100'000}) {
        PracticeCase practice("weak-lane");
        practice.finish();
        practice.tamper = [factor](News& news) {
            if (auto* seen = as<Observation>(news))
                counterOf(*seen, "rx_corrected_bits") *= seen->end == End::Far ? factor / 4 + 1 : 1;
            return true;
        };
        practice.wizard->startAcceptance(Seconds(30));
        practice.pass(60);
        const Trial& soak = practice.record().trials.back();
        ASSERT_TRUE(soak.start.acceptance);
        EXPECT_EQ(soak.errors(), 0);
        EXPECT_EQ(soak.end.value().outcome, factor == 1 ? Outcome::Clean : Outcome::Faulty) << soak.end->note;
    }
}

} // namespace
} // namespace lt::test
