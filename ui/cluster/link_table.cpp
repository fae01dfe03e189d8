#include "cluster/link_table.h"

#include "base/i18n.h"
#include "cluster/row_table.h"
#include "cluster/trouble_mark.h"
#include "plots/shown_text.h"
#include "survey/name_order.h"
#include "survey/wording.h"

#include <QAbstractTableModel>
#include <QHeaderView>
#include <QIcon>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <algorithm>

namespace lt {

using survey::RankedLink;

class LinkRows : public QAbstractTableModel {
public:
    enum Column { Rank, Kind, EndA, EndB, Errors, Flaps, Rate, RawRate, Columns };

    explicit LinkRows(QObject* parent) : QAbstractTableModel(parent)
    {
        for (const Trouble trouble : valuesOf<Trouble>())
            m_marks[trouble] = TroubleMark(trouble).icon();
    }

    void setRanking(SharedRanking ranking)
    {
        arrange([&] { m_ranking = std::move(ranking); });
    }
    void setFilter(LinkFilter filter)
    {
        arrange([&] { m_filter = std::move(filter); });
    }
    void sort(int column, Qt::SortOrder order) override
    {
        arrange([&] {
            m_column = column;
            m_order = order;
        });
    }

    const RankedLink& linkAt(int row) const { return m_ranking->links[m_shown[row]]; }

    /// -1 where it isn't listed.
    int rowOf(std::size_t id) const
    {
        const auto found = std::find_if(m_shown.begin(), m_shown.end(),
                                        [&](std::size_t index) { return m_ranking->links[index].id == id; });
        return found == m_shown.end() ? -1 : static_cast<int>(found - m_shown.begin());
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : Columns; }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(section);
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
            return {};
        return QStringList{"#",
                           LinkTable::tr("Trouble"),
                           LinkTable::tr("One end"),
                           LinkTable::tr("Other end"),
                           LinkTable::tr("Errors"),
                           LinkTable::tr("Flaps"),
                           LinkTable::tr("Gb/s"),
                           LinkTable::tr("Raw BER")}
            .value(section);
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const RankedLink& link = linkAt(index.row());
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(index.column());
        if (role == Qt::DecorationRole && index.column() == Kind && link.trouble)
            return m_marks[*link.trouble];
        if (role != Qt::DisplayRole)
            return {};
        return index.column() == Rank ? QString::number(m_shown[index.row()] + 1)
                                      : textOf(link, index.column());
    }

private:
    static QVariant alignmentOf(int column)
    {
        return (Qt::AlignVCenter | (column == Rank || column >= Errors ? Qt::AlignRight : Qt::AlignLeft))
            .toInt();
    }

    QString textOf(const RankedLink& link, int column) const
    {
        if (column == Kind)
            return link.trouble   ? TroubleMark(*link.trouble).name
                   : link.waiting ? LinkTable::tr("Waiting")
                                  : displayed(i18nc("a link without errors", "Clean"));
        if (column == EndA || (column == EndB && link.b))
            return oneLine(endpointText(endpointOf(*m_ranking, (column == EndA ? link.a : *link.b).place)));
        if (column == Errors || column == Flaps)
            return link.waiting || link.trouble == Trouble::Unknown
                       ? "?"
                       : oneLine(groupedDigits(column == Errors ? link.errors : link.flaps));
        if (const auto rawRate = column == RawRate ? link.rawRate() : std::nullopt)
            return displayed(errorRateText(*rawRate));
        if (column != Rate || !link.rate)
            return column == Rate && link.state == PortState::Down ? LinkTable::tr("down") : QString();
        const QString rate = QString::number(link.rate->gigabitsPerSecond());
        return link.expectedRate ? LinkTable::tr("%1 of %2")
                                       .arg(rate, QString::number(link.expectedRate->gigabitsPerSecond()))
                                 : rate;
    }

    void arrange(const auto& change)
    {
        beginResetModel();
        change();
        m_shown.clear();
        if (m_ranking) {
            applyFilter();
            applyOrder();
        }
        endResetModel();
    }

    void applyFilter()
    {
        std::vector<bool> named;
        for (const survey::Node& node : m_ranking->nodes)
            named.push_back(m_filter.text.isEmpty() ||
                            QString::fromStdString(node.name + ' ' + node.device +
                                                   (m_filter.text.startsWith("0x") ? node.guid : ""))
                                .contains(m_filter.text, Qt::CaseInsensitive));
        for (std::size_t index = 0;
             index < (m_filter.cleanToo ? m_ranking->links.size() : m_ranking->troubled); ++index)
            if (const RankedLink& link = m_ranking->links[index];
                (!m_filter.only || link.trouble == m_filter.only) &&
                (named[link.a.place.node] || (link.b && named[link.b->place.node])))
                m_shown.push_back(index);
    }

    void applyOrder()
    {
        const auto places = m_column == EndA || m_column == EndB ? placesByName(m_ranking->nodes)
                                                                 : std::vector<std::size_t>();
        const auto keyOf = [&](std::size_t index) -> double {
            const RankedLink& link = m_ranking->links[index];
            if (m_column == EndA || m_column == EndB) {
                const auto* end = m_column == EndA ? &link.a : link.b ? &*link.b : nullptr;
                return end ? 1e6 * static_cast<double>(places[end->place.node]) + end->place.port : -1;
            }
            if (m_column == RawRate)
                return link.rawRate().value_or(-1);
            if (m_column == Rate)
                return link.rate ? link.rate->gigabitsPerSecond() : 0;
            return static_cast<double>(m_column == Errors  ? link.errors
                                       : m_column == Flaps ? link.flaps
                                                           : index);
        };
        std::vector<std::pair<double, std::size_t>> keyed;
        keyed.reserve(m_shown.size());
        for (const std::size_t index : m_shown)
            keyed.emplace_back(m_order == Qt::AscendingOrder ? keyOf(index) : -keyOf(index), index);
        std::sort(keyed.begin(), keyed.end());
        std::transform(keyed.begin(), keyed.end(), m_shown.begin(),
                       [](const auto& each) { return each.second; });
    }

    SharedRanking m_ranking;
    LinkFilter m_filter;
    int m_column = Rank;
    Qt::SortOrder m_order = Qt::AscendingOrder;
    std::vector<std::size_t> m_shown; ///< Indexes among the ranking's links.
    EnumMap<Trouble, QIcon> m_marks;
};

LinkTable::LinkTable() : m_rows(new LinkRows(this))
{
    setObjectName("linkTable");
    setAccessibleName(tr("Links, the worst first"));
    setModel(m_rows);
    setSelectionMode(SingleSelection);
    showAsRows(*this, 28);
    for (int column = 0; const int width : {56, 128, 0, 0, 76, 60, 90, 80}) {
        horizontalHeader()->setSectionResizeMode(column, width == 0 ? QHeaderView::Stretch
                                                                    : QHeaderView::Interactive);
        setColumnWidth(column++, width);
    }
    hideColumn(LinkRows::RawRate);
    sortByColumn(LinkRows::Rank, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(m_rows, &QAbstractItemModel::modelReset, this, &LinkTable::restoreChoice);
}

void LinkTable::showRanking(SharedRanking ranking)
{
    if (ranking->links.empty())
        m_usersChoice.reset();
    const int scrolled = verticalScrollBar()->value();
    const bool hasMargins = std::ranges::any_of(
        ranking->links, [](const RankedLink& link) { return link.rawRate().has_value(); });
    m_rows->setRanking(std::move(ranking));
    setColumnHidden(LinkRows::RawRate, !hasMargins);
    verticalScrollBar()->setValue(scrolled);
}

void LinkTable::setFilter(LinkFilter filter)
{
    m_rows->setFilter(std::move(filter));
}

const RankedLink* LinkTable::chosen() const
{
    return currentIndex().isValid() ? &m_rows->linkAt(currentIndex().row()) : nullptr;
}

bool LinkTable::choose(std::size_t id)
{
    const int row = m_rows->rowOf(id);
    if (row >= 0) {
        m_usersChoice = id;
        setCurrentIndex(m_rows->index(row, 0));
    }
    return row >= 0;
}

void LinkTable::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    if (m_restoring)
        return;
    QTableView::currentChanged(current, previous);
    if (const RankedLink* link = chosen())
        m_usersChoice = link->id;
    emit choiceChanged();
}

void LinkTable::restoreChoice()
{
    const QScopedValueRollback restoring(m_restoring, true);
    setCurrentIndex(m_rows->index(std::max(0, m_usersChoice ? m_rows->rowOf(*m_usersChoice) : 0), 0));
    emit choiceChanged();
}

} // namespace lt
