// The window with many live cases, and with many stored ones. docs/benchmarks.md has the method.
// Usage: workbench_bench [live|stored]

#include "judge.h"
#include "measuring.h"

#include "casefile/site_settings.h"
#include "labs/fat_tree.h"
#include "labs/ibsim_lab.h"
#include "pages/work/work_table.h"
#include "window/case_folder.h"
#include "window/main_window.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <iostream>
#include <list>
#include <sstream>
#include <sys/resource.h>

namespace lt::test {
namespace {

class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override
    {
        const bool repaint = event->type() == QEvent::UpdateRequest;
        if (!repaint && event->type() != QEvent::Timer)
            return QApplication::notify(receiver, event);
        bool handled = false;
        const double took = millisecondsFor([&] { handled = QApplication::notify(receiver, event); });
        longestPause = std::max(longestPause, took);
        if (repaint)
            repaints.push_back(took);
        return handled;
    }

    std::vector<double> repaints;
    double longestPause = 0;
};

void runFor(Milliseconds time)
{
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

void runUntil(const std::string& what, const auto& holds)
{
    for (const Instant deadline = steadyNow() + Seconds(300); !holds(); runFor(Milliseconds(10)))
        if (steadyNow() > deadline)
            throw std::runtime_error("waited in vain for " + what);
}

void showAsOnALaptop(MainWindow& window)
{
    window.setWindowState(Qt::WindowNoState);
    window.resize(1366, 768);
    window.show();
}

void press(const MainWindow& window, const char* name)
{
    QPushButton* button = nullptr;
    runUntil(name, [&] {
        button = window.findChild<QPushButton*>(name);
        return button && button->isVisible() && button->isEnabled();
    });
    button->click();
}

rusage usageSoFar()
{
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    return usage;
}

bool judgeView(TimedApplication& application, MainWindow& window, const std::string& view)
{
    constexpr Seconds length(20);
    runFor(Seconds(2));
    application.repaints.clear();
    application.longestPause = 0;
    const std::clock_t before = std::clock();
    runFor(length);
    const double seconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    fmt::print("{}: a longest pause of {:.0f} ms\n", view, application.longestPause);
    // Most repaints are of a small part. These are of the whole window.
    for (application.repaints.clear(); application.repaints.size() < 300; runFor(Milliseconds(20)))
        for (QWidget* each : window.findChildren<QWidget*>())
            each->update();
    const bool light = judge("  Per cent of one core", 100 * seconds / length.count(), 25);
    return judge("  Milliseconds for a repaint, 99th percentile", percentileOf(application.repaints, 99),
                 16) &&
           light;
}

bool benchLive(TimedApplication& application)
{
    constexpr int cases = 24;
    constexpr int perLab = 6;
    const ScratchDir dir;
    std::list<IbsimLab> labs;
    std::string config;
    for (int first = 1; first <= cases; first += perLab) {
        std::string nodes;
        for (int node = first; node < first + perLab; ++node)
            nodes += fmt::format("node{:02} ", node);
        config += contentOf(labs.emplace_back(dir.write("fabric.net", fatTree(32)), nodes).sshConfig());
    }
    MainWindow window({.sshConfig = dir.write("ssh_config", config), .settings = builtInSettings()});
    showAsOnALaptop(window);
    press(window, "workList");
    window.findChild<QLineEdit*>("workHosts")->setText(QString("node[01-%1]").arg(cases));
    press(window, "addHosts");
    auto& table = *window.findChild<WorkTable*>();
    for (int row = 0; row < cases; ++row) {
        table.selectRow(row);
        for (const char* button : {"openRow", "start", "toWorkList"})
            press(window, button);
        runUntil("the list", [&] { return table.isVisible(); });
    }
    const auto allSoak = [&] {
        return table.model()
                   ->match(table.model()->index(0, WorkTable::Due), Qt::DisplayRole, "Soaking", -1)
                   .size() == cases;
    };
    runUntil("every case to soak", allSoak);
    bool met = judgeView(application, window, "24 live cases, on the work list");
    press(window, "openRow");
    met = judgeView(application, window, "The same, with one case's plots in view") && met;
    press(window, "toWorkList");
    runUntil("the list", [&] { return table.isVisible(); });
    if (!allSoak())
        throw std::runtime_error("a case has stopped soaking");
    return judge("MB of memory, at most", static_cast<double>(usageSoFar().ru_maxrss) * 1024 / 1e6, 500) &&
           met;
}

/// Returns the seconds from the window's start until it lists them all.
double secondsToList(TimedApplication& application, int cases, const char* when)
{
    std::optional<MainWindow> window;
    application.longestPause = 0;
    const double took = millisecondsFor([&] {
        showAsOnALaptop(window.emplace(Launch{.settings = builtInSettings()}));
        const QLabel& count = *window->findChild<QLabel*>("caseCount");
        runUntil("the list",
                 [&] { return count.text().remove(',').contains(QString("of %1 cases").arg(cases)); });
    });
    fmt::print("{} stored cases, {}: {:.2f} s, with a longest pause of {:.0f} ms\n", cases, when, took / 1e3,
               application.longestPause);
    return took / 1e3;
}

bool benchStored(TimedApplication& application)
{
    // A list skips the readings, and history_bench times that.
    std::string text;
    std::istringstream lines(contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/case-format-1.jsonl"));
    for (std::string line; std::getline(lines, line);)
        if (!line.starts_with(R"({"event":"second")") && !line.starts_with(R"({"event":"latency")"))
            text += line + '\n';
    const std::size_t idAt = text.find(R"("id":")") + 6;
    std::filesystem::remove_all(usualCaseFolder());
    create_directories(usualCaseFolder());
    int written = 0;
    const auto secondsFor = [&](int cases) {
        for (; written < cases; ++written)
            std::ofstream(usualCaseFolder() / fmt::format("{}.ltcase", written))
                << text.substr(0, idAt) << written << text.substr(idAt);
        secondsToList(application, cases, "the first time");
        return secondsToList(application, cases, "seen before");
    };
    const double few = secondsFor(5'000);
    const bool quick = judge("Seconds for 5,000", few, 1);
    return judge("50,000, as a multiple of that", secondsFor(50'000) / few, 10) && quick;
}

} // namespace
} // namespace lt::test

int main(int argc, char** argv)
{
    try {
        const std::string chosen = argc > 1 ? argv[1] : "";
        const lt::test::ScratchDir home;
        for (const char* name : {"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"})
            qputenv(name, home.path().c_str());
        if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
            qputenv("QT_QPA_PLATFORM", "offscreen");
        lt::test::TimedApplication application(argc, argv);
        const bool live = chosen == "stored" || lt::test::benchLive(application);
        return (chosen == "live" || lt::test::benchStored(application)) && live ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
