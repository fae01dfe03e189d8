// One sweep of a simulated subnet against ibqueryerrors, its growth with size, and the table at 20,000 links.

#include "base/json.h"
#include "cluster/switch_map.h"
#include "labs/fat_tree.h"
#include "labs/ibsim_lab.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QScrollBar>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace lt::test {
namespace {

double millisecondsOf(const auto& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double quantileOf(std::vector<double> values, double share)
{
    std::sort(values.begin(), values.end());
    return values[std::lround(share * static_cast<double>(values.size() - 1))];
}

Finished succeeded(Finished finished)
{
    if (finished.status != 0)
        throw std::runtime_error(finished.err);
    return finished;
}

double peakMegabytesOf(std::vector<std::string> argv)
{
    argv.insert(argv.begin(), {"python3", "-c",
                               "import resource, subprocess, sys\n"
                               "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
                               "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"});
    return std::stod(succeeded(run(argv)).out) / 1024;
}

double probeMegabytesIn(const IbsimLab& lab)
{
    Process probe({"ssh", "-F", lab.sshConfig(), "node01",
                   fmt::format("echo $$; exec {}/linktriage-probe", LINKTRIAGE_BIN_DIR)});
    const std::string pid = probe.readLine().value();
    probe.writeLine(R"({"is":"sweep_subnet"})");
    while (probe.readLine().value().find(R"("finished":true)") == std::string::npos) {
    }
    const std::string status = succeeded(run({"grep", "VmHWM", "/proc/" + pid + "/status"})).out;
    probe.closeInput();
    probe.wait();
    return std::stod(status.substr(status.find(':') + 1)) / 1024;
}

void compareSweeps(int adapters, int pairs)
{
    const ScratchDir scratch;
    const IbsimLab lab(scratch.write("fabric.net", fatTree(adapters)));
    lab.console({R"(PerformanceSet "leaf3"[5] PortCounters.SymbolErrorCounter=40)"});
    const std::vector<std::string> command{std::string(LINKTRIAGE_BIN_DIR) + "/linktriage-cli",
                                           "survey",
                                           fmt::format("node[01-{}]", adapters),
                                           "-F",
                                           lab.sshConfig(),
                                           "--seconds",
                                           "0",
                                           "--json"};
    const double upload = millisecondsOf([&] { succeeded(run(command)); });

    std::vector<double> ours;
    std::vector<double> theirs;
    std::vector<double> ratios;
    std::uint64_t datagrams = 0;
    int logins = 0;
    for (int left = 2 * pairs; std::ssize(ratios) < pairs; --left) {
        Finished survey;
        Finished tool;
        const int before = lab.loginsTo("node01") + lab.loginsTo("node02");
        const double ourTime = millisecondsOf([&] { survey = succeeded(run(command)); });
        logins = std::max(logins, lab.loginsTo("node01") + lab.loginsTo("node02") - before);
        const double theirTime = millisecondsOf([&] { tool = lab.run("node01", "ibqueryerrors"); });
        const auto found = json::parse(survey.out);
        if (found["links"].size() != 1 || left == 0)
            throw std::runtime_error("Not just the planted error was found:\n" + survey.out + tool.out +
                                     tool.err);
        datagrams = std::max(datagrams, found["datagrams"].get<std::uint64_t>());
        if (tool.out.find("SymbolErrorCounter == 40") == std::string::npos) {
            fmt::print(stderr, "ibqueryerrors failed with status {}; the pair is repeated.\n", tool.status);
            lab.reap();
            continue;
        }
        ours.push_back(ourTime);
        theirs.push_back(theirTime);
        ratios.push_back(ourTime / theirTime);
    }
    fmt::print(
        "| {} | {} | {:.0f} | {:.0f} | {:.2f} ({:.2f} to {:.2f}) | {:.0f} | {} | {} | {:.1f} | {:.1f} |\n",
        adapters, pairs, quantileOf(ours, 0.5), quantileOf(theirs, 0.5), quantileOf(ratios, 0.5),
        quantileOf(ratios, 0), quantileOf(ratios, 1), upload, logins, datagrams, peakMegabytesOf(command),
        probeMegabytesIn(lab));
    std::fflush(stdout);
}

/// Every link has a host of its own, and one in ten has errors.
survey::Ledger ledgerOf(int links)
{
    std::mt19937 random(1);
    survey::Ledger ledger;
    for (int link = 0; link < links; ++link) {
        Readings errors;
        if (random() % 10 == 0)
            errors["symbol_error"] = {random() % 60'000, 16};
        const auto host = ledger.nodeFor({fmt::format("node{}", link + 1), "mlx5_0"});
        const auto leaf =
            ledger.nodeFor({.name = fmt::format("leaf{}", link / 40 + 1), .isSwitch = true, .portCount = 40});
        ledger.add({Fabric::InfiniBand,
                    {{host, 1}, "sweep", errors},
                    survey::EndSeen{{leaf, link % 40 + 1}, "sweep", Readings()},
                    PortState::Active,
                    LinkRate{4, 50'000}});
    }
    ledger.endSweep();
    return ledger;
}

void timeTable(int links)
{
    const survey::Ledger ledger = ledgerOf(links);
    QWidget window;
    auto* table = new LinkTable;
    auto* map = new SwitchMap;
    auto* columns = new QHBoxLayout(&window);
    columns->addWidget(table, 8);
    columns->addWidget(map, 5);
    window.resize(1366, 600);
    window.show();
    table->setFilter({.cleanToo = true});

    fmt::print("\n| With {} links, repainting included | Median ms | Worst ms |\n|---|---|---|\n", links);
    const auto time = [&](const char* what, const auto& act) {
        std::vector<double> times;
        constexpr int rounds = 49;
        times.reserve(rounds);
        for (int round = 0; round < rounds; ++round)
            times.push_back(millisecondsOf([&] {
                act(round);
                QApplication::processEvents();
            }));
        fmt::print("| {} | {:.1f} | {:.1f} |\n", what, quantileOf(times, 0.5), quantileOf(times, 1));
    };
    time("Ranking anew, into table and map", [&](int) {
        const auto ranking = std::make_shared<const survey::Ranking>(rank(ledger, Seconds(0)));
        map->showRanking(ranking);
        table->showRanking(ranking);
    });
    time("Scrolling the table",
         [&](int round) { table->verticalScrollBar()->setValue((round + 1) * links / 50); });
    time("Scrolling the map", [&](int round) { map->verticalScrollBar()->setValue((round + 1) * 400); });
    time("Sorting, by each column in turn",
         [&](int round) { table->sortByColumn(round % 7, Qt::DescendingOrder); });
    time("Filtering by name", [&](int round) { table->setFilter({QString::number(round), true}); });
}

} // namespace
} // namespace lt::test

int main(int argc, char** argv)
{
    fmt::print("| Adapters | Pairs | Survey ms | ibqueryerrors ms | Ratio | First run ms | Logins | "
               "Datagrams | Desktop MB | "
               "Probe MB |\n|---|---|---|---|---|---|---|---|---|---|\n");
    for (const int adapters : {2048, 1024, 512, 200})
        lt::test::compareSweeps(adapters, adapters == 2048 ? 21 : 9);

    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    lt::test::timeTable(20'000);
}
