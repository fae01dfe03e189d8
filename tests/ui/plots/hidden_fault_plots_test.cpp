#include "plots/drop_rows.h"
#include "plots/margin_comparison.h"
#include "plots/plot_series.h"
#include "support/sample_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::ElementsAre;

/// The far end corrects this many of 1e11 bits, all on lane 1.
void addMarginTrial(CaseBuilder& built, const std::string& name, std::uint64_t corrected)
{
    Interval second = secondWith(0, 0);
    second.ends[End::Far].rises = {{counter::bitsIn, 100'000'000'000},
                                   {counter::correctedBits, corrected},
                                   {counter::lanes[1], corrected}};
    built.startTrial(name).cover(second, 20).endTrial(Outcome::Undecided);
}

void addTwoDaysOnWatch(CaseBuilder& built, std::uint64_t drops, const std::string& doubt = {})
{
    built.add(event::TrialStarted{.name = "On watch", .from = built.record.lastAt, .watch = true});
    // A check brings a few live seconds too.
    built.skip(48 * 3600).cover(secondWith(0, 0), 3);
    built.add(event::WatchRead{{}, TimeAway{{.length = std::chrono::hours(48)}, drops, doubt}});
    built.endTrial(Outcome::Undecided);
}

TEST(HiddenFaultPlots, AWatchIsFoldedToANarrowBand)
{
    CaseBuilder built;
    PlotSeries live;
    addMarginTrial(built, "Baseline", 100);
    addTwoDaysOnWatch(built, 0);
    live.catchUp(built.record);
    addMarginTrial(built, "Spare cable", 100);
    live.catchUp(built.record);

    EXPECT_EQ(live.trials[1].span, (TimeSpan{20, 30}));
    EXPECT_NEAR(live.trials[1].hoursOnWatch.value(), 48, 0.01);
    EXPECT_EQ(live.trials[2].span, (TimeSpan{30, 50}));
    EXPECT_EQ(live.ends[End::Far].rawRate.back(), (PlotPoint{50, 1e-9}));
    EXPECT_FALSE(live.ends[End::Near].hasMargin());
}

TEST(HiddenFaultPlots, TheLatestTrialStandsAgainstTheWorstOrTheBest)
{
    CaseBuilder built;
    const auto compared = [&] {
        std::vector<int> numbers;
        for (const TrialMargin& trial : marginComparisonOf(built.record).value_or(MarginComparison()).trials)
            numbers.push_back(trial.number);
        return numbers;
    };
    addMarginTrial(built, "Baseline", 10);
    EXPECT_THAT(compared(), ElementsAre());
    addMarginTrial(built, "Reseat", 20'000'000);
    addMarginTrial(built, "Spare cable", 100);
    EXPECT_THAT(compared(), ElementsAre(2, 3));
    addMarginTrial(built, "Original cable", 10'000'000);
    EXPECT_THAT(compared(), ElementsAre(4, 1));

    const MarginComparison comparison = marginComparisonOf(built.record).value();
    EXPECT_DOUBLE_EQ(comparison.trials[0].perSecond.lanes[1], 1e7);
    EXPECT_EQ(comparison.laneCount, 4);
    EXPECT_FALSE(comparison.hasHistogram());
}

TEST(HiddenFaultPlots, AWatchThatCouldNotBeReadIsNeverQuiet)
{
    CaseBuilder built;
    EXPECT_TRUE(dropRowsOf(built.record).empty());
    addTwoDaysOnWatch(built, 0);
    addTwoDaysOnWatch(built, 0, "The counters were cleared.");
    addTwoDaysOnWatch(built, 2, "The counter is full.");
    const auto rows = dropRowsOf(built.record);
    std::vector<std::string> words;
    for (const DropSpan& span : rows.at(0).spans)
        words.push_back(span.words.front().toStdString());
    EXPECT_THAT(words,
                ElementsAre("Trial 1: quiet, 48 h", "Trial 2: unknown, 48 h", "Trial 3: ≥ 2 drops, 48 h"));
}

} // namespace
} // namespace lt::test
