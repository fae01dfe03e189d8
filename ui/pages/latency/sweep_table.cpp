#include "pages/latency/sweep_table.h"

#include "base/text.h"
#include "plots/shown_text.h"

#include <QHeaderView>
#include <QScrollBar>

namespace lt {

SweepTable::SweepTable()
{
    setObjectName("sweepTable");
    setAccessibleName(tr("Round trips by message size"));
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setFrameShape(NoFrame);
    setAlternatingRowColors(true);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(21);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setMinimumSectionSize(84);
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
}

void SweepTable::showRows(const std::vector<SweepRow>& rows, const std::vector<Nanoseconds>& thresholds)
{
    QStringList headings{tr("Bytes"), tr("Count"), tr("Minimum"), tr("Median"),
                         tr("Mean"),  tr("p99"),   tr("p99.99"),  tr("Maximum")};
    for (const Nanoseconds threshold : thresholds)
        headings << "> " + displayed(latencyText(threshold));
    setColumnCount(static_cast<int>(headings.size()));
    setHorizontalHeaderLabels(headings);

    setRowCount(static_cast<int>(rows.size()));
    for (int index = 0; index < rowCount(); ++index) {
        const SweepRow& row = rows[index];
        const LatencySummary& latency = row.latency;
        std::vector<std::string> cells{groupedDigits(row.bytes), groupedDigits(latency.count)};
        for (const Nanoseconds time :
             {latency.min, latency.median, latency.mean(), row.p99, row.p9999, latency.max})
            cells.push_back(latencyText(time));
        for (const OverThreshold& over : latency.over)
            cells.push_back(groupedDigits(over.count));
        for (int column = 0; column < columnCount() && std::cmp_less(column, cells.size()); ++column) {
            auto* item = new QTableWidgetItem(displayed(cells[column]));
            item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            setItem(index, column, item);
        }
    }
    ensurePolished();
    const bool tooWide = isVisible() && columnCount() * horizontalHeader()->minimumSectionSize() > width();
    setFixedHeight(horizontalHeader()->sizeHint().height() + verticalHeader()->length() +
                   (tooWide ? horizontalScrollBar()->sizeHint().height() : 0));
}

} // namespace lt
