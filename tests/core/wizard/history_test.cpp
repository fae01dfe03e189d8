#include "support/practice_case.h"
#include "wizard/link_history.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using Source = DropAccount::Source;

constexpr Instant noon{std::chrono::days(22'000)};

Observation counted(End end, std::uint64_t drops, std::optional<std::chrono::hours> age = {})
{
    Observation seen{end, "port", {{"link_downed", {drops}}}};
    if (age)
        seen.readings["counter_age_ms"] = {Milliseconds(*age).count()};
    return seen;
}

std::optional<DropCount> unexplainedIn(std::string_view printed, const std::vector<Observation>& counters,
                                       const std::vector<Instant>& handledAt = {})
{
    const auto worst = worstAccount(historyFrom(printed, counters, {}, handledAt, noon));
    return worst ? std::optional(worst->unexplained()) : std::nullopt;
}

TEST(LinkHistory, CountersCountWithTheirAgeAndWithoutWhatIsExplained)
{
    using std::chrono::hours;
    EXPECT_EQ(unexplainedIn("uptime 36000", {counted(End::Near, 6)}), (DropCount{10, 5}));
    EXPECT_EQ(unexplainedIn("uptime 36000", {counted(End::Near, 6, hours(4))}), (DropCount{4, 6}))
        << "cleared since the start";
    EXPECT_EQ(unexplainedIn("uptime 600", {counted(End::Near, 0), counted(End::Far, 6)}), (DropCount{168, 4}))
        << "a restart doesn't wipe the switch's count";
    EXPECT_EQ(unexplainedIn("", {counted(End::Far, 6)}), (DropCount{168, 6}));

    EXPECT_FALSE(unexplainedIn("uptime 600\nstarted 600\nstarted 9000\nstarted 90000",
                               {counted(End::Near, 1), counted(End::Far, 7)}))
        << "three restarts, and a hand";
    EXPECT_FALSE(unexplainedIn("uptime 900000", {counted(End::Near, 0), counted(End::Far, 40)}))
        << "ten quiet days";
    EXPECT_FALSE(unexplainedIn("uptime 31000000", {counted(End::Near, 4)})) << "three in a year";
    const std::vector steps(5, noon - hours(2));
    EXPECT_FALSE(unexplainedIn("uptime 36000", {counted(End::Near, 6)}, steps)) << "an earlier case's steps";
    EXPECT_TRUE(unexplainedIn("uptime 36000", {counted(End::Near, 6, hours(1))}, steps))
        << "those came before the clear";
}

TEST(LinkHistory, TheKernelLogGivesTheTimes)
{
    const std::string printed = "uptime 36000\n"
                                "[   21.500000] mlx5_core 0000:3b:00.0 ens1np0: Link down\n"
                                "[   25.100000] mlx5_core 0000:3b:00.0 ens1np0: Link up\n"
                                "[ 7200.000000] mlx5_core 0000:3b:00.0 ens1np0: Link down\n"
                                "[ 7200.300000] mlx5_core 0000:3b:00.0 mlx5_0: Port: 1 Link DOWN\n"
                                "[18000.000000] mlx5_core 0000:3b:00.0 ens1np0: Link down\n"
                                "[32400.000000] mlx5_core 0000:3b:00.0 ens1np0: Link down\n";
    using std::chrono::hours;
    const DropHistory history = historyFrom(printed, {}, {}, {noon - hours(1) + Seconds(40)}, noon);
    EXPECT_THAT(history, testing::ElementsAre(DropAccount{
                             Source::KernelLog, 4, 10, 1, 1, {noon - hours(8), noon - hours(5)}}));
}

TEST(LinkHistory, DropsInTheCountersAloneKeepAQuietLinkFromPassing)
{
    PracticeCase practice("healthy");
    practice.canLeave = false;
    practice.tamper = [](News& news) {
        if (auto* seen = as<Observation>(news))
            *seen->readings.at("link_downed").value += 6;
        return true;
    };
    EXPECT_EQ(practice.finish().kind, VerdictKind::Inconclusive);
    const Verdict& verdict = practice.record().verdict->value;
    EXPECT_THAT(verdict.headline, testing::HasSubstr("dropped repeatedly"));
    EXPECT_THAT(verdict.reasons, testing::Contains(testing::HasSubstr("has counted 6 drops")));
    EXPECT_THAT(practice.record().steps, testing::IsEmpty()) << "nothing is swapped that can't be judged";
}

} // namespace
} // namespace lt::test
