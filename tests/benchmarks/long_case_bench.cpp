// Records long cases from the practice rack, reopens them in the real window, and times its frames while
// readings go on arriving. docs/benchmarks.md has the method. Usage: long_case_bench [--short]

#include "judge.h"
#include "measuring.h"
#include "pages/page.h"
#include "support/or_throw.h"
#include "support/scratch_dir.h"
#include "window/case_view.h"
#include "window/main_window.h"

#include <QApplication>
#include <QPointer>
#include <QTimer>
#include <QWheelEvent>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace lt::test {
namespace {

constexpr std::size_t framesTimed = 1000;

struct Figures {
    double diskMegabytes = 0;
    double reopenSeconds = 0;
    double repaintMilliseconds = 0; ///< At the 99th percentile, live or zooming, whichever is slower.
    double pauseMilliseconds = 0;   ///< The longest frame, with the session's work and any step.
    double memoryMegabytes = 0;
};

/// One trial of that length on a bad cable, which the wizard itself would have ended after seconds.
void recordLongCase(const std::filesystem::path& path, std::chrono::hours length)
{
    const PracticeSetup session = orThrow(PracticeSetup::start("bad-cable", 1));
    PracticeRack& rack = *session.rack();
    Recorder recorder(orThrow(CaseFile::open(path)));
    event::Opened opening = session.opening({});
    opening.id = "LONG";
    opening.kit.minutesAtHand = 10'000; // or the wizard would give up once the case is reopened
    opening.target.device = rack.link().nearEnd().device;
    opening.target.port = rack.link().nearEnd().port;
    recorder.advanceTo(rack.now());
    recorder.add(opening);
    rack.watch({.latencyThresholds = opening.settings.latencyThresholds});
    rack.setTraffic(true);
    const auto pass = [&](Seconds time) {
        for (const Instant end = rack.now() + time; rack.now() < end; rack.advance(Seconds(1))) {
            for (const News& news : rack.poll()) {
                recorder.advanceTo(news.at);
                std::visit(
                    [&](const auto& what) {
                        if constexpr (requires { recorder.take(what); })
                            recorder.take(what);
                    },
                    news.what);
            }
        }
    };
    pass(Seconds(3));
    recorder.add(event::TrialStarted{.name = "Baseline",
                                     .from = std::chrono::ceil<Seconds>(recorder.now()),
                                     .link = recorder.record().link()});
    pass(length);
    if (recorder.failure())
        throw std::runtime_error(recorder.failure()->text());
}

class PaintCounter : public QObject {
public:
    int paints = 0;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
};

/// What the window does each tenth of a second, without the wait: its timers, then layout and painting.
void runFrame(CaseView& view)
{
    const auto timers = view.window()->findChildren<QTimer*>();
    for (const QPointer<QTimer>& timer : QList<QPointer<QTimer>>(timers.begin(), timers.end())) {
        if (timer && timer->isActive() && timer->intervalAsDuration() <= Page::refreshInterval) {
            QTimerEvent due(timer->timerId());
            QApplication::sendEvent(timer, &due);
        }
    }
    QApplication::processEvents();
}

double percentile99(const char* name, const std::vector<double>& times)
{
    const double rare = percentileOf(times, 99);
    fmt::print("  {}: median {:.1f} ms, 99th percentile {:.1f} ms, worst {:.1f} ms\n", name, medianOf(times),
               rare, percentileOf(times, 100));
    return rare;
}

struct FrameTimes {
    std::vector<double> repaints;   ///< The page's refresh, the plots, layout and painting.
    std::vector<double> withWizard; ///< The same, and the recording and reasoning that came just before.
    std::vector<double> control;    ///< The same work each time: any spread is the machine's.
    double longest = 0;             ///< Of any frame or answer, painted or not.
};

void fixedCalculation()
{
    volatile double sum = 0;
    for (int term = 1; term < 50'000; ++term)
        sum = sum + std::log(term);
}

/// Times the frames in which the plots are repainted, and meanwhile walks the case on and soaks the link.
FrameTimes timeFrames(CaseView& view, QWidget& chart, const std::function<void(std::size_t)>& input)
{
    OpenCase& open = view.openCase();
    PaintCounter counter;
    chart.installEventFilter(&counter);
    FrameTimes times;
    const auto timeIfPainted = [&](double wizardTime, const std::function<void()>& work) {
        const int paintsBefore = counter.paints;
        const double time = millisecondsFor(work);
        times.longest = std::max(times.longest, time + wizardTime);
        if (counter.paints == paintsBefore)
            return;
        times.repaints.push_back(time);
        times.withWizard.push_back(time + wizardTime);
        std::this_thread::sleep_for(Milliseconds(3)); // the real window rests between frames too
        times.control.push_back(millisecondsFor(fixedCalculation));
        std::this_thread::sleep_for(Milliseconds(3));
    };
    for (std::size_t frame = 0; times.repaints.size() < framesTimed; ++frame) {
        if (frame > 100 * framesTimed)
            throw std::runtime_error("the plots stopped repainting");
        timeIfPainted(0, [&] {
            input(frame);
            QApplication::processEvents();
        });
        // A second of readings comes here, and so not again with the window's own timer.
        open.practice()->setSpeed(10);
        const double wizardTime = millisecondsFor([&] { open.practice()->tick(Page::refreshInterval); });
        open.practice()->setSpeed(0);
        timeIfPainted(wizardTime, [&] { runFrame(view); });
        if (open.session().stage() == Stage::Asking && frame % 100 == 99)
            times.longest = std::max(times.longest, millisecondsFor([&] { open.answer(true); }));
        else if (open.session().stage() == Stage::Concluded)
            open.soak(std::chrono::hours(1));
    }
    return times;
}

Figures measure(const std::filesystem::path& path, int& argc, char** argv)
{
    Figures figures{.diskMegabytes = static_cast<double>(std::filesystem::file_size(path)) / 1e6};
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    std::optional<MainWindow> window;
    CaseView* view = nullptr;
    const double reopening = millisecondsFor([&] {
        window.emplace(Launch{.reopen = path});
        window->setWindowState(Qt::WindowNoState);
        window->resize(1920, 1080);
        window->show();
        view = window->findChild<CaseView*>();
        if (!view)
            throw std::runtime_error("the case didn't reopen");
        // Until the reasoning has caught up with the whole trial, and asks for a step.
        for (int frame = 0; view->openCase().session().stage() != Stage::Asking; ++frame) {
            if (frame > 1000)
                throw std::runtime_error("the reopened case asks for no step");
            runFrame(*view);
        }
        runFrame(*view);
    });
    figures.reopenSeconds = reopening / 1e3;

    QWidget& chart = *view->findChild<QWidget*>("walkPage")->findChild<QWidget*>("chart");
    const auto zoom = [&](std::size_t frame) {
        const QPointF at(chart.width() / 2.0, 70);
        QWheelEvent wheel(at, at, {}, {0, frame % 100 < 50 ? 120 : -120}, Qt::NoButton, Qt::NoModifier,
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&chart, &wheel);
    };
    const FrameTimes live = timeFrames(*view, chart, [](std::size_t) {});
    if (const QString folder = qEnvironmentVariable("LINKTRIAGE_SCREENSHOTS"); !folder.isEmpty())
        view->grab().save(folder + "/" + QString::fromStdString(path.stem()) + ".png");
    const FrameTimes zooming = timeFrames(*view, chart, zoom);
    figures.repaintMilliseconds = percentile99("Repaints, following live", live.repaints);
    percentile99("The same with the wizard's work", live.withWizard);
    figures.repaintMilliseconds =
        std::max(figures.repaintMilliseconds, percentile99("Repaints, zooming", zooming.repaints));
    percentile99("A fixed calculation between the frames", live.control);
    figures.pauseMilliseconds = std::max(live.longest, zooming.longest);
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    figures.memoryMegabytes = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
    return figures;
}

bool judgeAll(const Figures& figures, const Figures& most)
{
    const std::array met{
        judge("  MB on disk", figures.diskMegabytes, most.diskMegabytes),
        judge("  Seconds to reopen", figures.reopenSeconds, most.reopenSeconds),
        judge("  Milliseconds a repaint", figures.repaintMilliseconds, most.repaintMilliseconds),
        judge("  Milliseconds of the longest pause", figures.pauseMilliseconds, most.pauseMilliseconds),
        judge("  MB of memory", figures.memoryMegabytes, most.memoryMegabytes)};
    return std::ranges::all_of(met, std::identity());
}

/// So that each measurement starts with fresh memory.
bool inProcessOfItsOwn(const std::function<void()>& work)
{
    std::fflush(stdout);
    const pid_t child = ::fork();
    if (child != 0) {
        int status = -1;
        return child > 0 && ::waitpid(child, &status, 0) == child && status == 0;
    }
    int status = 0;
    try {
        work();
    } catch (const std::exception& error) {
        fmt::print(stderr, "long_case_bench: {}\n", error.what());
        status = 1;
    }
    std::fflush(stdout);
    ::_exit(status);
}

} // namespace
} // namespace lt::test

int main(int argc, char** argv)
{
    using namespace lt::test;
    const ScratchDir dir;
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, dir.path().c_str());
    void* shared =
        ::mmap(nullptr, sizeof(Figures), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return 1;
    Figures& figures = *new (shared) Figures;

    Figures most{.diskMegabytes = 50,
                 .reopenSeconds = 2,
                 .repaintMilliseconds = 16,
                 .pauseMilliseconds = 50,
                 .memoryMegabytes = 250};
    bool met = true;
    for (const int hours : {8, 80}) {
        const auto path = dir / fmt::format("{}-hours.ltcase", hours);
        fmt::print("A case of {} hours\n", hours);
        if (!inProcessOfItsOwn([&] { recordLongCase(path, std::chrono::hours(hours)); }) ||
            !inProcessOfItsOwn([&] { figures = measure(path, argc, argv); }))
            return 1;
        met = judgeAll(figures, most) && met;
        if (argc > 1 && std::string_view(argv[1]) == "--short")
            break;
        // Ten times the length may take ten times the disk and the painting, and a tenth more.
        most = {11 * figures.diskMegabytes, 4, 11 * figures.repaintMilliseconds, 50, 400};
    }
    return met ? 0 : 1;
}
