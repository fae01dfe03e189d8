#include "pages/case/counters_dialog.h"

#include "base/text.h"
#include "casefile/naming.h"
#include "pages/controls.h"
#include "plots/shown_text.h"

#include "casefile/trial_results.h"
#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTimer>
#include <QTreeWidget>

namespace lt {
namespace {

QString countCell(const CaseRecord& record, End end, std::string_view name)
{
    const auto reading = record.counters[end].find(name);
    if (reading == record.counters[end].end())
        return {};
    if (!reading->second.value)
        return QObject::tr("unknown");
    QString total = displayed(groupedDigits(*reading->second.value));
    if (reading->second.saturated())
        return QObject::tr("%1 (stuck at its maximum)").arg(total);
    if (record.trials.empty())
        return total;
    const auto rise = record.trials.back().ends[end].rises.of(name);
    return rise == 0 ? total : QString("%1  (+%2)").arg(total, displayed(groupedDigits(rise)));
}

/// Nobody divides two counts of fifteen digits by eye.
QString rawRateCell(const CaseRecord& record, End end)
{
    const auto rate = record.trials.empty() ? std::nullopt : marginOf(record.trials.back(), end).rawRate();
    return rate ? QObject::tr("%1 in the latest trial").arg(displayed(errorRateText(*rate))) : QString();
}

void fillCounters(QTreeWidget& table, const CaseRecord& record)
{
    std::vector<QStringList> rows{
        {QObject::tr("Raw bit error rate"), rawRateCell(record, End::Near), rawRateCell(record, End::Far)}};
    for (const CounterInfo& counter : counterCatalogue())
        rows.push_back({displayed(counter.name), countCell(record, End::Near, counter.name),
                        countCell(record, End::Far, counter.name)});
    int row = 0;
    for (const QStringList& cells : rows) {
        if (cells[1].isEmpty() && cells[2].isEmpty())
            continue;
        if (row == table.topLevelItemCount())
            table.addTopLevelItem(new QTreeWidgetItem);
        for (int column = 0; column < cells.size(); ++column)
            table.topLevelItem(row)->setText(column, cells[column]);
        ++row;
    }
    while (table.topLevelItemCount() > row)
        delete table.takeTopLevelItem(row);
}

void openCountersDialog(QWidget* parent, const CaseRecord& record)
{
    QDialog* dialog = makeDialog(parent, QObject::tr("Counters"), "countersDialog");
    auto* table = new QTreeWidget;
    table->setObjectName("counters");
    table->setAccessibleName(dialog->windowTitle());
    table->setRootIsDecorated(false);
    table->setHeaderLabels({QObject::tr("Counter"), displayed(endText(record, End::Near)),
                            displayed(endText(record, End::Far))});
    table->header()->setSectionResizeMode(QHeaderView::Stretch);
    table->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents); // counts of bits are long
    auto* meaning = makeLabel({}, "strong", "counterMeaning");
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(meaning, 1);
    bottom->addWidget(makeCloseButton(dialog));
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(
        makeLabel(QObject::tr("Totals, and in brackets what the latest trial added."), "muted"));
    column->addWidget(table, 1);
    column->addLayout(bottom);

    // A finger or a keyboard can't hover.
    QObject::connect(
        table, &QTreeWidget::currentItemChanged, meaning, [meaning](const QTreeWidgetItem* item) {
            if (const CounterInfo* counter = item ? counterNamed(item->text(0).toStdString()) : nullptr)
                meaning->setText(displayed(counter->meaning()));
            else if (item)
                meaning->setText(
                    QObject::tr("The share of the received bits that error correction repaired"));
        });
    auto* timer = new QTimer(dialog);
    QObject::connect(timer, &QTimer::timeout, table, [table, &record] { fillCounters(*table, record); });
    timer->start(Seconds(1));
    fillCounters(*table, record);
    table->setCurrentItem(table->topLevelItem(0));
    dialog->resize(1000, 600);
    dialog->show();
}

} // namespace

QPushButton* makeCountersButton(const CaseRecord& record)
{
    auto* button = makeButton(QObject::tr("Counters…"), "showCounters");
    QObject::connect(button, &QPushButton::clicked, button,
                     [button, &record] { openCountersDialog(button, record); });
    return button;
}

} // namespace lt
