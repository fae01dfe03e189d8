#include "link/tally.h"

#include <gmock/gmock.h>

#include <random>

namespace lt::test {
namespace {

using Errors = std::vector<std::optional<std::uint64_t>>;
constexpr auto unknown = std::nullopt;

struct Feed {
    Tally tally;
    Instant now{Seconds(1000)};
    std::vector<Interval> seconds;
    std::vector<Interval> gaps;

    void sample(Reading reading, const std::string& origin = "boot 1", Milliseconds step = Milliseconds(500))
    {
        tally.add(now, {PortState::Active});
        tally.add({End::Near, origin, {{"symbol_error", reading}}, now});
        for (auto& closed : tally.close(now))
            (closed.isSecond() ? seconds : gaps).push_back(closed);
        now += step;
    }

    Errors errorsOf(std::initializer_list<std::uint64_t> values)
    {
        for (const auto value : values)
            sample({value, 16});
        Errors errors;
        for (const Interval& second : seconds)
            errors.push_back(second.ends[End::Near].errors());
        return errors;
    }
};

TEST(Tally, OldTotalsAreNotErrors)
{
    EXPECT_EQ(Feed().errorsOf({500, 500, 500, 503, 503, 503, 503}), (Errors{0, 3, 0}));
}

TEST(Tally, AResetMakesItsSecondUnknownAndCountingGoesOn)
{
    EXPECT_EQ(Feed().errorsOf({500, 500, 500, 0, 0, 2, 2, 2, 2}), (Errors{0, unknown, 2, 0}));
}

TEST(Tally, AFullCounterShowsItsLastRiseAndThenNothing)
{
    EXPECT_EQ(Feed().errorsOf({65'530, 65'535, 65'535, 65'535, 65'535}), (Errors{5, unknown}));
}

TEST(Tally, UncorrectableBlocksCountButAreNotMissedOnAPortWithoutThem)
{
    Feed feed;
    for (const std::uint64_t blocks : {4, 7})
        feed.tally.add({End::Near, "boot 1", {{"fec_uncorrectable_blocks", {blocks}}}, feed.now});
    EXPECT_EQ(feed.errorsOf({0, 0, 0, 0, 0}), (Errors{3, 0}));
}

TEST(Tally, NoDeltaCrossesARebootOrAnotherPort)
{
    Feed feed;
    feed.errorsOf({1, 1, 1});
    for (int count = 0; count < 4; ++count)
        feed.sample({4000, 16}, "boot 2");
    EXPECT_EQ(feed.errorsOf({}), (Errors{0, unknown, 0}));
}

TEST(Tally, ErrorsDuringAGapInContactBelongToTheGap)
{
    Feed feed;
    feed.sample({1, 16}, "boot 1", Seconds(30));
    EXPECT_EQ(feed.errorsOf({900, 900, 900}), (Errors{unknown, 0}));
    EXPECT_EQ(feed.seconds[1].from - feed.seconds[0].from, Seconds(30));
    ASSERT_EQ(feed.gaps.size(), 1);
    EXPECT_EQ(feed.gaps[0].length, Seconds(30));
    EXPECT_EQ(feed.gaps[0].ends[End::Near].errors(), 899);
    EXPECT_EQ(feed.gaps[0].state, PortState::Unknown) << "no counter tells that it stayed up";
}

TEST(Tally, AGapWithARebootOrAClearSaysNothing)
{
    for (const auto& [origin, value] : {std::pair{"boot 2", 900}, {"boot 1", 0}}) {
        Feed feed;
        feed.sample({5, 16}, "boot 1", Seconds(30));
        feed.sample({value, 16}, origin);
        EXPECT_THAT(feed.gaps, testing::IsEmpty()) << origin;
    }
}

TEST(Tally, ACounterThatStopsComingIsMissed)
{
    Feed feed;
    feed.tally.expect(End::Near, {{"lost_packets", {}}});
    EXPECT_EQ(feed.errorsOf({0, 0, 0}), (Errors{unknown}));
    EXPECT_TRUE(feed.seconds[0].ends[End::Near].knows("symbol_error"));
    EXPECT_FALSE(feed.seconds[0].ends[End::Near].knows("lost_packets"));
    EXPECT_FALSE(feed.seconds[0].ends[End::Far].read);
}

TEST(Tally, WaitsForASlowCounterBeforeClosingItsSeconds)
{
    Feed feed;
    for (int tick = 0; tick <= 12; ++tick) {
        if (tick % 6 == 0)
            feed.tally.add({End::Near, "run", {{"lost_packets", {0}}}, feed.now});
        feed.sample({0, 16});
    }
    EXPECT_EQ(feed.errorsOf({}), Errors(6, 0));
}

TEST(Tally, PropertyASaturatedOrResetCounterNeverCountsAsClean)
{
    int cleanSeconds = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
        std::mt19937 random(seed);
        Feed feed;
        std::set<Instant> tainted;
        std::uint64_t value = random() % 16;
        feed.sample({value, 4}, "boot", Milliseconds(100));
        for (int tick = 0; tick < 300; ++tick) {
            const std::uint64_t before = value;
            value = random() % 60 == 0
                        ? 0
                        : std::min<std::uint64_t>(15, value + (random() % 15 == 0 ? random() % 9 : 0));
            if (value < before || value == 15)
                tainted.insert(std::chrono::floor<Seconds>(feed.now - Milliseconds(1)));
            feed.sample({value, 4}, "boot", Milliseconds(100));
        }
        for (const Interval& second : feed.seconds) {
            cleanSeconds += second.ends[End::Near].complete() ? 1 : 0;
            ASSERT_FALSE(tainted.contains(second.from) && second.ends[End::Near].complete())
                << "seed " << seed;
        }
    }
    EXPECT_GT(cleanSeconds, 1000);
}

TEST(Between, CountersThatBeganAgainAreUnknownThoughTheyStandAtZero)
{
    const auto seen = [](std::uint64_t packets) {
        return Observation{End::Far, "leaf1/2", {{"symbol_error", {0, 16}}, {"port_rcv_packets", {packets}}}};
    };
    EXPECT_EQ(between(seen(900), seen(950)).errors(), 0);
    EXPECT_EQ(between(seen(900), seen(12)).errors(), unknown);
}

} // namespace
} // namespace lt::test
