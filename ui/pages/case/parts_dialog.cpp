#include "pages/case/parts_dialog.h"

#include "pages/controls.h"
#include "plots/shown_text.h"
#include "report/hardware_tables.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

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

void openPartsDialog(QWidget* parent, const CaseRecord& record)
{
    QDialog* dialog = makeDialog(parent, QObject::tr("Parts and signal"), "partsDialog");
    auto* tables = new QVBoxLayout;
    tables->setContentsMargins({});
    addTableCard(tables, partsTable(record));
    addTableCard(tables, signalTable(record));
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
    return !partsTable(record).rows.empty() || !signalTable(record).rows.empty();
}

} // namespace lt
