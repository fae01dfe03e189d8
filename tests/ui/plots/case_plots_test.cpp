#include "plots/case_plots.h"

#include "plots/inks.h"
#include "plots/plot_series.h"
#include "support/sample_case.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QWheelEvent>
#include <gmock/gmock.h>

#include <cmath>

namespace lt::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

PlotSeries seriesOf(const CaseRecord& record)
{
    PlotSeries series;
    series.catchUp(record);
    return series;
}

QImage shotOf(CasePlots& plots)
{
    // Showing draws at once, without waiting for the timer.
    plots.hide();
    plots.resize(900, 420);
    plots.show();
    QApplication::processEvents();
    return plots.grab().toImage();
}

QImage shotOf(const CaseRecord& record)
{
    CasePlots plots;
    plots.showCase(record);
    return shotOf(plots);
}

void turnWheel(CasePlots& plots, int x, int notches)
{
    const QPointF at(x, 70);
    QWheelEvent wheel(at, at, {}, {0, 120 * notches}, Qt::NoButton, Qt::NoModifier, Qt::NoScrollPhase, false);
    QApplication::sendEvent(plots.findChild<QWidget*>("chart"), &wheel);
}

/// The separate stretches of pixel columns in which an end's colour stands at least this high.
int stretchesOf(const QImage& image, End end, int leastHeight)
{
    const QRgb ink = Inks(QApplication::palette()).ends[end].rgb();
    int stretches = 0;
    bool inside = false;
    for (int x = 0; x < image.width(); ++x) {
        int height = 0;
        for (int y = 0; y < image.height(); ++y)
            height += image.pixel(x, y) == ink ? 1 : 0;
        stretches += height >= leastHeight && !inside ? 1 : 0;
        inside = height >= leastHeight;
    }
    return stretches;
}

constexpr int zeroLine = 1;
constexpr int bar = 8;

TEST(PlotSeries, UnknownSecondsAndLostContactAreGaps)
{
    Interval saturated = secondWith(0, 0);
    saturated.ends[End::Near].unknown = {"symbol_error"};
    CaseBuilder built;
    built.startTrial("Baseline").cover(secondWith(0, 0), 3).cover(saturated, 2).cover(secondWith(0, 0));
    built.skip(10).cover(secondWith(0, {}), 4);

    const PlotSeries series = seriesOf(built.record);
    EXPECT_THAT(series.ends[End::Near].measured,
                ElementsAre(TimeSpan{0, 3}, TimeSpan{5, 6}, TimeSpan{16, 20}));
    EXPECT_THAT(series.ends[End::Far].measured, ElementsAre(TimeSpan{0, 6}));
}

TEST(PlotSeries, HandlingIsNoEvidenceAndSetsNoScale)
{
    CaseBuilder built;
    built.startTrial("Baseline").cover(secondWith(7, 0)).roundTrips(50us).endTrial(Outcome::Faulty);
    built.handle(reseatStep()).roundTrips(2s).startTrial("Reseated").cover(secondWith(0, 0));

    const PlotSeries series = seriesOf(built.record);
    EXPECT_THAT(series.ends[End::Near].inTrials, ElementsAre(PlotPoint{0.5, 7}));
    EXPECT_THAT(series.ends[End::Near].inHandling, ElementsAre(PlotPoint{13.5, 40'000}, PlotPoint{28.5, 25}));
    EXPECT_THAT(series.linkDown, ElementsAre(TimeSpan{14, 28}));
    EXPECT_EQ(series.mostErrors, 7);
    EXPECT_EQ(series.slowestRoundTrip, 50);
    EXPECT_THAT(series.latency.outliers.values, testing::Each(testing::IsEmpty()));
}

TEST(PlotSeries, LoadAndCausesAreKeptApart)
{
    CaseBuilder built;
    built.startTrial("Baseline").cover(secondWith(0, 0)).roundTrips(5us).cover(secondWith(0, 0));
    built.add(event::LatencyMeasured{{.count = 9,
                                      .median = 40us,
                                      .max = 2ms,
                                      .outliers = {{7, 2ms, OutlierCause::PeerHost}},
                                      .underLoad = true}});
    const LatencySeries latency = seriesOf(built.record).latency;
    EXPECT_THAT(latency.worst, testing::Each(testing::Field(&PlotPoint::value, 5)));
    EXPECT_THAT(latency.medianUnderLoad, ElementsAre(PlotPoint{1, 40}, PlotPoint{2, 40}));
    EXPECT_THAT(latency.outliers[OutlierCause::PeerHost], ElementsAre(PlotPoint{2, 2000}));
}

TEST(PlotSeries, LatencyLinesBreakWhereTrafficStopped)
{
    CaseBuilder built;
    built.startTrial("Baseline").cover(secondWith(0, 0)).roundTrips(10us).cover(secondWith(0, 0), 20);
    built.roundTrips(3ms);

    const LatencySeries latency = seriesOf(built.record).latency;
    ASSERT_EQ(latency.worst.size(), 5U);
    EXPECT_TRUE(std::isnan(latency.worst[2].value));
    EXPECT_THAT(latency.outliers[OutlierCause::Unexplained], ElementsAre(PlotPoint{21, 3000}));
}

TEST(CasePlots, LoneErrorsStayVisibleBesideThousandsInALongCase)
{
    CaseBuilder built;
    built.startTrial("Soak").cover(secondWith(50'000, 0), 3000);
    for (int lone = 0; lone < 3; ++lone)
        built.cover(secondWith(0, 0), 2000).cover(secondWith(1, 0));
    const QImage shot = shotOf(built.record);
    EXPECT_EQ(stretchesOf(shot, End::Near, bar), 4);
    EXPECT_EQ(stretchesOf(shot, End::Far, bar), 0);
}

/// The middles of the separate stretches of columns in which two pictures differ.
std::vector<int> differences(const QImage& one, const QImage& other)
{
    std::vector<int> middles;
    for (int x = 0, width = 0; x < one.width(); ++x) {
        const QRect column(x, 0, 1, one.height());
        if (one.copy(column) != other.copy(column))
            ++width;
        else if (width > 0)
            middles.push_back(x - std::exchange(width, 0) / 2);
    }
    return middles;
}

struct LoneEvent {
    const char* name;
    std::uint64_t errors;
    Nanoseconds worst;
    std::vector<Outlier> outliers;
};

TEST(CasePlots, NoLoneEventOfEightHoursDisappearsAtAnyZoom)
{
    constexpr int length = 8 * 3600;
    constexpr int loneAt = 17'003;
    const auto add = [](CaseBuilder& built, const LoneEvent& second) {
        built.cover(secondWith(second.errors, 0));
        built.add(event::LatencyMeasured{
            {.count = 1000, .median = 3us, .max = second.worst, .outliers = second.outliers}});
    };
    // The first second sets the scales. Around the lone one, every second has errors and outliers.
    CaseBuilder built;
    add(built.startTrial("Soak"), {"", 1000, 100ms, {}});
    for (int second = 1; second < length; ++second) {
        const Nanoseconds worst = 8ms + 100us * (second % 7);
        add(built, {"", 1U + second % 3, worst, {{0, worst}, {0, 110us}}});
    }
    std::vector<std::unique_ptr<CasePlots>> plots;
    const Outlier high{0, 8ms};
    const Outlier low{0, 110us};
    const std::vector<LoneEvent> lones{
        {"as the others", 2, 8ms, {high, low}},
        {"a burst of errors", 200, 8ms, {high, low}},
        {"a peak without a mark", 2, 60ms, {high, low}},
        {"a mark between two crowds", 2, 8ms, {high, {0, 700us}, low}},
        {"another cause within a crowd", 2, 8ms, {high, {0, 110us, OutlierCause::Host}, low}}};
    built.record.latency.front().value.outliers = {{0, 100ms, OutlierCause::Host}}; // the same key in each
    for (const LoneEvent& lone : lones) {
        built.record.intervals.at(loneAt).ends = secondWith(lone.errors, 0).ends;
        built.record.latency.at(loneAt).value.max = lone.worst;
        built.record.latency.at(loneAt).value.outliers = lone.outliers;
        plots.emplace_back(std::make_unique<CasePlots>())->showCase(built.record);
    }

    // From the whole case to the closest view, each time around the lone second.
    for (int zoom = 0; zoom < 14; ++zoom) {
        const QImage usual = shotOf(*plots.front());
        std::vector<int> found;
        for (std::size_t index = lones.size() - 1; index > 0; --index) {
            found = differences(usual, shotOf(*plots[index]));
            ASSERT_FALSE(found.empty()) << lones[index].name << ", zoom " << zoom;
        }
        for (const auto& each : plots)
            turnWheel(*each, found.front(), 4);
    }
}

TEST(CasePlots, EqualEndsBothShowAndGapsStayEmpty)
{
    CaseBuilder built;
    built.startTrial("Baseline").cover(secondWith(5, 5), 10).cover(secondWith(0, {}), 5);
    built.cover(secondWith(0, 0), 5).skip(10).cover(secondWith(0, 0), 5);
    const QImage shot = shotOf(built.record);
    EXPECT_EQ(stretchesOf(shot, End::Near, bar), 10);
    EXPECT_EQ(stretchesOf(shot, End::Far, bar), 10);
    EXPECT_EQ(stretchesOf(shot, End::Near, zeroLine), 2);
    EXPECT_EQ(stretchesOf(shot, End::Far, zeroLine), 3);
}

TEST(CasePlots, GrowingACaseOrChangingItDrawsWhatOpeningItWould)
{
    CasePlots plots;
    plots.showCase(badPortCase({.id = "other"}).record);
    CaseBuilder built;
    plots.showCase(built.record);
    plots.showCase(built.trial("Baseline", 20, true).record);
    plots.showCase(built.handle(reseatStep()).startTrial("Reseated").record);
    for (std::uint64_t second = 0; second < 10; ++second)
        plots.showCase(built.cover(secondWith(second, 1)).roundTrips(200us).record);
    EXPECT_TRUE(shotOf(plots) == shotOf(built.record));
}

TEST(CasePlots, NewReadingsAreDrawnByTheTimerNotByTheCall)
{
    CaseBuilder built;
    CasePlots plots;
    plots.showCase(built.startTrial("Baseline").cover(secondWith(0, 0)).record);
    shotOf(plots);
    const auto bars = [&] { return stretchesOf(plots.grab().toImage(), End::Near, bar); };

    plots.showCase(built.cover(secondWith(3, 0)).record);
    EXPECT_EQ(bars(), 0);
    for (const QDeadlineTimer hang(60s); bars() == 0 && !hang.hasExpired();)
        QApplication::processEvents();
    EXPECT_EQ(bars(), 1);
}

TEST(CasePlots, FollowsLiveUntilZoomedAndComesBack)
{
    CaseBuilder built = walkedCase();
    CasePlots plots;
    plots.showCase(built.record);
    shotOf(plots);
    auto* back = plots.findChild<QPushButton*>("backToLive");
    EXPECT_FALSE(back->isVisible());

    turnWheel(plots, 150, 10);
    EXPECT_TRUE(back->isVisible());
    const QImage zoomed = shotOf(plots);
    plots.showCase(built.trial("Soak", 300, false).record);
    EXPECT_TRUE(shotOf(plots) == zoomed);

    back->click();
    EXPECT_FALSE(back->isVisible());
    EXPECT_TRUE(shotOf(plots) == shotOf(built.record));
}

TEST(CasePlots, AreSteeredByKeys)
{
    CasePlots plots;
    plots.showCase(walkedCase().record);
    const auto shotAfter = [&](Qt::Key key) {
        QKeyEvent press(QEvent::KeyPress, key, {});
        QCoreApplication::sendEvent(&plots, &press);
        return shotOf(plots);
    };
    const QImage whole = shotOf(plots);
    const QImage closer = shotAfter(Qt::Key_Plus);
    EXPECT_FALSE(closer == whole);
    EXPECT_FALSE(shotAfter(Qt::Key_Left) == closer);
    EXPECT_TRUE(shotAfter(Qt::Key_Home) == whole);
}

TEST(CasePlots, SaysWhyThereAreNoRoundTrips)
{
    LinkDescription link = sampleLink();
    link.abilities.back() = {Measure::Traffic, false, "<b>No</b> peer was named."};
    CasePlots plots;
    const auto* line = plots.findChild<QLabel*>("noLatency");

    plots.showCase(CaseBuilder(link).trial("Baseline", 5, true).record);
    EXPECT_FALSE(line->isHidden());
    EXPECT_EQ(line->text().toStdString(), "No round trips timed. <b>No</b> peer was named.");
    EXPECT_EQ(line->textFormat(), Qt::PlainText);

    plots.showCase(walkedCase().record);
    EXPECT_TRUE(line->isHidden());
}

TEST(CasePlots, FollowsThePalette)
{
    CasePlots plots;
    plots.showCase(walkedCase().record);
    EXPECT_GT(shotOf(plots).pixelColor(3, 200).lightness(), 200);
    plots.setPalette(QPalette(Qt::white, Qt::black, Qt::gray, Qt::gray, Qt::gray, Qt::white, Qt::black));
    EXPECT_LT(shotOf(plots).pixelColor(3, 200).lightness(), 50);
}

TEST(PlotSeries, ShowsWhatTheJudgeCallsErrored)
{
    event::Opened opened;
    opened.settings.limits.errorRates = {{.correctedBitErrorRate = 1e-9}};
    CaseBuilder built(sampleLink(), opened);
    Interval corrected = secondWith(0, 0);
    corrected.ends[End::Near].rises.add("rx_corrected_bits", 150);
    built.startTrial("Baseline").cover(corrected);
    corrected.ends[End::Near].rises.add("rx_corrected_bits", 1050);
    Interval gap = secondWith(std::nullopt, 600);
    gap.from = built.cover(corrected).record.lastAt;
    gap.length = 60s;
    const PlotSeries series = seriesOf(built.skip(60).add(event::Covered{gap}).record);
    ASSERT_EQ(series.ends[End::Near].inTrials.size(), 1);
    EXPECT_NEAR(series.ends[End::Near].inTrials[0].value, 1000, 1);
    ASSERT_EQ(series.ends[End::Far].bars.size(), 1);
    EXPECT_EQ(series.ends[End::Far].bars[0].span, (TimeSpan{2, 62}));
    EXPECT_EQ(series.ends[End::Far].bars[0].perSecond, 10);
}

} // namespace
} // namespace lt::test
