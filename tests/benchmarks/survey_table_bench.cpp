// The survey's table and map with 20,000 links.

#include "cluster/switch_map.h"
#include "measuring.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QScrollBar>
#include <fmt/core.h>

#include <random>

namespace lt::test {
namespace {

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

    fmt::print("| With {} links, repainting included | Median ms | Worst ms |\n|---|---|---|\n", links);
    const auto time = [&](const char* what, const auto& act) {
        std::vector<double> times;
        constexpr int rounds = 49;
        times.reserve(rounds);
        for (int round = 0; round < rounds; ++round)
            times.push_back(millisecondsFor([&] {
                act(round);
                QApplication::processEvents();
            }));
        fmt::print("| {} | {:.1f} | {:.1f} |\n", what, medianOf(times), percentileOf(times, 100));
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
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    lt::test::timeTable(20'000);
}
