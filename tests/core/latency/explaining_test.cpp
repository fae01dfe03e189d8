#include "latency/sweep_formats.h"

#include <gmock/gmock.h>

namespace lt {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

LatencySummary peerStalls(std::uint64_t stalls, std::optional<Nanoseconds> period)
{
    LatencySummary second{.count = 1000};
    second.attribution.outliers[OutlierCause::PeerHost] = stalls;
    second.attribution.peer = {.longest = 2ms, .period = period, .preemptions = stalls};
    return second;
}

TEST(Explaining, NamesTheHostItsRhythmAndWhatToTry)
{
    auto all = combined({peerStalls(30, 10ms), peerStalls(20, 10ms), peerStalls(4, {})});
    all.attribution.outliers[OutlierCause::Unexplained] = 3;
    const auto words = explain(all.attribution, "node01", "node02");
    EXPECT_EQ(words.headline,
              "54 of 57 outliers were stalls on node02, about every 10 ms; the link is not the cause.");
    EXPECT_THAT(words.evidence.at(0), HasSubstr("54 preemptions"));
    EXPECT_THAT(words.advice.at(0), HasSubstr("what else runs on node02"));
    EXPECT_FALSE(combined({peerStalls(6, 10ms), peerStalls(40, {})}).attribution.peer.period);

    const SweepResult offPort{.host = "node01", .peer = "node02", .onTestedPort = false, .rows = {{64, all}}};
    EXPECT_THAT(sweepText(offPort), HasSubstr("about every 10 ms.\n"));

    all.attribution.outliers[OutlierCause::PathLoss] = 1;
    EXPECT_THAT(explain(all.attribution, "a", "b").headline,
                testing::EndsWith(", but 1 was loss on the path."));
}

TEST(Explaining, KeepsLoadApartAndReportsTheFirstDamage)
{
    const Damage shifted{17, 4096, 512, DamageShape::Shifted, 8, true};
    const std::vector<LatencySummary> seconds{
        {.count = 5},
        {.count = 7, .underLoad = true, .corruptMessages = 2, .firstDamage = shifted},
        {.count = 1, .corruptMessages = 1, .firstDamage = Damage()}};
    EXPECT_EQ(combined(seconds, false).count, 6);
    EXPECT_EQ(combined(seconds, true).count, 7);
    const SweepResult result{.host = "node01", .peer = "node02", .rows = {{4096, combined(seconds)}}};
    EXPECT_THAT(sweepText(result),
                HasSubstr("3 messages arrived with wrong data. Message 17 (4,096 bytes) reached "
                          "node02 wrong from offset 512: shifted by 8 bytes."));
    EXPECT_THAT(sweepJson(result), HasSubstr(R"("corrupt_messages":3)"));
}

} // namespace
} // namespace lt
