#include "pages/case/parts_dialog.h"

#include "pages/controls.h"
#include "plots/shown_text.h"
#include "report/hardware_tables.h"

#include "base/i18n.h"
#include "casefile/naming.h"
#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <cmath>

namespace lt {
namespace {

void addTableCard(QBoxLayout* parent, const ReportTable& table)
{
    if (table.rows.empty())
        return;
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(18);
    QBoxLayout* card = addCard(parent, displayed(table.title));
    card->addLayout(grid);
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        grid->addWidget(makeCaption(displayed(table.columns[column].heading), "small"), 0, column);
        grid->setColumnStretch(column, table.columns[column].share);
        for (int row = 0; row < std::ssize(table.rows); ++row)
            grid->addWidget(makeLabel(displayed(table.rows[row].cells[column]), column == 0 ? "strong" : ""),
                            row + 1, column);
    }
    if (!table.footnote.empty())
        card->addWidget(makeLabel(displayed(table.footnote), "small"));
}

ReportTable temperatureTable(const CaseRecord& record)
{
    ReportTable table{i18n("Modules, as last read"),
                      {{i18nc("heading over the link's ends", "At"), 1}, {i18n("Temperature"), 6}}};
    if (record.inspections.empty())
        return table;
    for (const End end : valuesOf<End>()) {
        const auto& lanes = record.inspections.back().ends[end].module.celsius.lanes;
        if (const auto celsius = lanes.empty() ? std::nullopt : lanes.front())
            table.rows.push_back({{endText(record, end), i18n("%1 °C", std::lround(*celsius))}});
    }
    return table;
}

void openPartsDialog(QWidget* parent, const CaseRecord& record)
{
    QDialog* dialog = makeDialog(parent, QObject::tr("Parts and signal"), "partsDialog");
    auto* tables = new QVBoxLayout;
    tables->setContentsMargins({});
    addTableCard(tables, partsTable(record));
    addTableCard(tables, signalTable(record));
    addTableCard(tables, temperatureTable(record));
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(makeScroller(dialog->windowTitle(), tables), 1);
    column->addWidget(makeCloseButton(dialog), 0, Qt::AlignRight);
    resizeToContent(*dialog, 1100);
    dialog->show();
}

} // namespace

QPushButton* makePartsButton(const CaseRecord& record)
{
    auto* button = makeButton(QObject::tr("Parts…"), "showParts");
    QObject::connect(button, &QPushButton::clicked, button,
                     [button, &record] { openPartsDialog(button, record); });
    return button;
}

bool hasPartsToShow(const CaseRecord& record)
{
    return !partsTable(record).rows.empty() || !signalTable(record).rows.empty() ||
           !temperatureTable(record).rows.empty();
}

} // namespace lt
