#include "pdf/table_layout.h"

#include <QPainter>

#include <numeric>

namespace lt {
namespace {

constexpr double cellPadding = 4;
constexpr double columnGap = 10;
constexpr TextStyle cellStyle{10};
constexpr TextStyle columnHeadingStyle{10, true};
constexpr TextStyle detailStyle{10, false, quietInk};

std::vector<TextBlock> cellBlocks(const ReportTable& table, double width,
                                  const std::vector<std::string>& cells, const TextStyle& style)
{
    const int shares = std::accumulate(table.columns.begin(), table.columns.end(), 0,
                                       [](int sum, const TableColumn& column) { return sum + column.share; });
    std::vector<TextBlock> blocks;
    double left = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const TableColumn& column = table.columns.at(index);
        const double room = (width + columnGap) * column.share / shares;
        // Keeps figures clear of the left-aligned text that follows them.
        const double clearance =
            column.numeric && index + 1 < cells.size() && !table.columns[index + 1].numeric ? 8 : 0;
        blocks.push_back({cells[index], style, left, room - columnGap - clearance, column.numeric});
        left += room;
    }
    return blocks;
}

// A heading can hold a node's name, and is repeated on every page.
std::string shortened(const std::string& heading)
{
    constexpr int longest = 48;
    const QString text = QString::fromStdString(heading).simplified();
    return (text.size() > longest ? text.left(longest) + "…" : text).toStdString();
}

struct LaidRow {
    Band cells;
    Band detail;

    double height() const { return cells.height() + detail.height() + 3 * cellPadding; }
};

LaidRow laidRow(const ReportTable& table, double width, const TableRow& row)
{
    auto blocks = cellBlocks(table, width, row.cells, cellStyle);
    // A row with sentences under it needs its subject and its result to stand out.
    blocks.front().style.bold = blocks.back().style.bold = !row.detail.empty();
    const double indent = blocks.at(1).left;
    return {Band(blocks), Band({{row.detail, detailStyle, indent, width - indent}})};
}

} // namespace

void addHeading(PageFlow& flow, const std::string& title, double following)
{
    const Band heading({{title, {13, true}, 0, flow.width()}});
    flow.space(16);
    flow.keepTogether(heading.height() + cellPadding + following);
    flow.add(heading);
    flow.space(cellPadding);
}

void addTable(PageFlow& flow, const ReportTable& table)
{
    if (table.rows.empty())
        return;
    std::vector<std::string> names;
    for (const TableColumn& column : table.columns)
        names.push_back(shortened(column.heading));
    const Band headings(cellBlocks(table, flow.width(), names, columnHeadingStyle));
    const auto addHeadings = [&] {
        flow.add(headings);
        flow.space(cellPadding / 2);
        flow.addRule(Qt::black, 0.8);
    };

    addHeading(flow, table.title,
               headings.height() + cellPadding + laidRow(table, flow.width(), table.rows.front()).height());
    addHeadings();
    flow.onNewPage = addHeadings;
    for (const TableRow& row : table.rows) {
        const LaidRow laid = laidRow(table, flow.width(), row);
        flow.keepTogether(laid.height());
        flow.space(cellPadding);
        flow.add(laid.cells);
        flow.space(row.detail.empty() ? 0 : cellPadding / 2);
        flow.add(laid.detail);
        flow.space(cellPadding);
        flow.addRule(ruleInk, 0.5);
    }
    flow.onNewPage = nullptr;
    flow.space(cellPadding);
    flow.add(Band({{table.footnote, detailStyle, 0, flow.width()}}));
}

void addFields(PageFlow& flow, const std::vector<ReportField>& fields, double inset)
{
    constexpr std::size_t perRow = 3;
    constexpr double gap = 18;
    const double room = (flow.width() - 2 * inset + gap) / perRow;
    for (std::size_t first = 0; first < fields.size(); first += perRow) {
        std::vector<TextBlock> labels;
        std::vector<TextBlock> values;
        std::vector<double> blanks;
        for (std::size_t index = first; index < std::min(first + perRow, fields.size()); ++index) {
            const double left = inset + room * static_cast<double>(index - first);
            labels.push_back({fields[index].label, detailStyle, left, room - gap});
            // A space keeps a row of blanks a line high.
            values.push_back({fieldText(fields[index]) + " ", {12}, left, room - gap});
            if (fields[index].value.empty())
                blanks.push_back(left);
        }
        const Band labelBand(labels);
        const Band valueBand(values);
        flow.space(8);
        flow.keepTogether(labelBand.height() + valueBand.height() + 1);
        flow.add(labelBand);
        flow.add(1, [blanks, room, drop = valueBand.lineHeight() + 2](QPainter& painter, const QRectF& box) {
            for (const double left : blanks)
                painter.fillRect(QRectF(left, box.top() + drop, room - gap, 0.6), quietInk);
        });
        flow.add(valueBand);
    }
}

} // namespace lt
