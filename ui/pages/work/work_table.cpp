#include "pages/work/work_table.h"

#include "base/text.h"
#include "cluster/row_table.h"
#include "plots/shown_text.h"
#include "survey/name_order.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>
#include <QStandardItemModel>

#include <map>

namespace lt {
namespace {

constexpr int itemKeyRole = Qt::UserRole;
constexpr int orderRole = Qt::UserRole + 1;

/// The state shows without colour too.
QString signOf(work::Standing standing)
{
    return standing <= work::Standing::Unsolved ? "⚠ " : standing == work::Standing::Finished ? "✓ " : "";
}

QString keyOfRow(const work::Row& row)
{
    return QString::fromStdString(row.item.key());
}

} // namespace

WorkTable::WorkTable()
    : m_cells(new QStandardItemModel(0, Columns, this)), m_arranged(new QSortFilterProxyModel(this))
{
    setObjectName("workTable");
    setAccessibleName(tr("The links to work on"));
    m_cells->setHorizontalHeaderLabels({tr("Rack"), tr("Unit"), tr("Node's port"), tr("Cable"),
                                        tr("Switch port"), tr("Suspect"), tr("State"), tr("Owner"),
                                        tr("What is due")});
    m_arranged->setSourceModel(m_cells);
    m_arranged->setSortRole(orderRole);
    m_arranged->setFilterKeyColumn(-1);
    m_arranged->setFilterCaseSensitivity(Qt::CaseInsensitive);
    setModel(m_arranged);
    setEditTriggers(NoEditTriggers);
    showAsRows(*this, 34);
    for (int column = 0; const int width : {70, 54, 180, 96, 130, 76, 140, 80})
        setColumnWidth(column++, width);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    sortByColumn(Rack, Qt::AscendingOrder);
    setSortingEnabled(true);
}

void WorkTable::showRows(const std::vector<work::Row>& rows, const std::vector<work::CommonSuspect>& suspects)
{
    std::vector<QStringList> marks(rows.size());
    for (std::size_t suspect = 0; suspect < suspects.size(); ++suspect)
        for (const std::size_t row : suspects[suspect].rows)
            marks[row] << markOf(suspect);
    std::map<QString, std::size_t> unlisted;
    for (std::size_t index = 0; index < rows.size(); ++index)
        unlisted[keyOfRow(rows[index])] = index;

    for (int row = m_cells->rowCount() - 1; row >= 0; --row) {
        if (const auto listed = unlisted.extract(m_cells->item(row)->data(itemKeyRole).toString()))
            fill(row, rows[listed.mapped()], marks[listed.mapped()].join(' '));
        else
            m_cells->removeRow(row);
    }
    for (const auto& [key, index] : unlisted) {
        QList<QStandardItem*> cells;
        while (cells.size() < Columns)
            cells << new QStandardItem;
        cells.front()->setData(key, itemKeyRole);
        m_cells->appendRow(cells);
        fill(m_cells->rowCount() - 1, rows[index], marks[index].join(' '));
    }
    setColumnHidden(Suspect, suspects.empty());
}

void WorkTable::fill(int row, const work::Row& shown, const QString& marks)
{
    const Place& place = shown.places().ends[End::Near];
    const std::string walk = shown.walkingKey();
    const auto set = [&](Column column, const QString& text, const std::string& order = {}) {
        QStandardItem& cell = *m_cells->item(row, column);
        cell.setText(text);
        cell.setData(QString::fromStdString(order.empty() ? survey::sortKeyOf(lowerCase(text.toStdString())) +
                                                                '\1' + walk
                                                          : order),
                     orderRole);
        // A tool tip may be read as markup.
        cell.setToolTip(text.isEmpty() ? text : "<p>" + text.toHtmlEscaped() + "</p>");
    };
    set(Rack, oneLine(place.rack), walk);
    set(Unit, oneLine(place.unit));
    set(Link, oneLine(shown.nearText()));
    set(Cable, oneLine(shown.places().cableLabel));
    set(SwitchPort, oneLine(shown.farText()));
    set(Suspect, marks);
    set(State, signOf(shown.standing) + displayed(standingText(shown.standing)),
        std::to_string(static_cast<int>(shown.standing)) + walk);
    set(Owner, oneLine(shown.owner()));
    set(Due, oneLine(shown.due));
}

void WorkTable::setFilter(const QString& text)
{
    m_arranged->setFilterFixedString(text.trimmed());
}

std::vector<std::string> WorkTable::chosen() const
{
    std::vector<std::string> keys;
    for (const QModelIndex& row : selectionModel()->selectedRows())
        keys.push_back(row.data(itemKeyRole).toString().toStdString());
    return keys;
}

void WorkTable::choose(const std::string& key)
{
    const auto found = m_arranged->match(m_arranged->index(0, Rack), itemKeyRole, QString::fromStdString(key),
                                         1, Qt::MatchExactly);
    if (!found.isEmpty())
        selectRow(found.front().row());
}

QString WorkTable::markOf(std::size_t suspect)
{
    constexpr std::size_t letters = 26;
    const QString letter(QChar::fromLatin1(static_cast<char>('A' + suspect % letters)));
    return suspect < letters ? letter : letter + QString::number(suspect / letters + 1);
}

} // namespace lt
