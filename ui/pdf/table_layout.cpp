#include "pdf/table_layout.h"

#include "report/phrases.h"

#include <QPainter>

#include <algorithm>
#include <numeric>
#include <span>

namespace lt {
namespace {

constexpr double cellPadding = 4;
constexpr double columnGap = 10;
constexpr double fieldGap = 18;
constexpr TextStyle cellStyle{10};
constexpr TextStyle columnHeadingStyle{10, true};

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
    return {Band(blocks), Band({{row.detail, smallPrint, indent, width - indent}})};
}

/// For each row, the height that must share its page. Neither the first row nor the last stands alone.
std::vector<double> heightsKeptTogether(const PageFlow& flow, const std::vector<LaidRow>& rows,
                                        double footnote)
{
    std::vector<double> heights(rows.size());
    for (std::size_t index = rows.size(); index-- > 0;) {
        const std::size_t rowsAfter = rows.size() - 1 - index;
        const double own = rows[index].height();
        const double rest = rowsAfter == 0 ? footnote : index == 0 || rowsAfter == 1 ? heights[index + 1] : 0;
        heights[index] = flow.keepsWhole(own + rest) ? own + rest : own;
    }
    return heights;
}

void addFieldRow(PageFlow& flow, std::span<const ReportField> row, double inset, double room)
{
    std::vector<TextBlock> labels;
    std::vector<TextBlock> values;
    std::vector<double> blanks;
    for (const ReportField& field : row) {
        const double left = inset + room * static_cast<double>(labels.size());
        labels.push_back({field.label, smallPrint, left, room - fieldGap});
        // A space keeps a row of blanks a line high.
        values.push_back({fieldText(field) + " ", bodyStyle, left, room - fieldGap});
        if (fieldText(field).empty())
            blanks.push_back(left);
    }
    const Band labelBand(labels);
    const Band valueBand(values);
    flow.space(6);
    flow.keepTogether(labelBand.height() + valueBand.height() + 1);
    flow.add(labelBand);
    flow.add(1, [blanks, room, drop = valueBand.lineHeight()](QPainter& painter, const QRectF& box) {
        for (const double left : blanks)
            painter.fillRect(QRectF(left, box.top() + drop, room - fieldGap, 0.6), quietInk);
    });
    flow.add(valueBand);
}

} // namespace

void addParagraph(PageFlow& flow, const std::string& text, const TextStyle& style, double inset)
{
    flow.add(Band({{text, style, inset, flow.width() - 2 * inset}}));
}

void addBullets(PageFlow& flow, const std::string& title, const std::vector<std::string>& items)
{
    constexpr double indent = 14;
    for (const auto& item : items) {
        const Band bullet({{"•", bodyStyle, 2, indent}, {item, bodyStyle, indent, flow.width() - indent}});
        if (&item == &items.front())
            addHeading(flow, title, bullet.height());
        flow.keepTogether(bullet.height());
        flow.add(bullet);
        flow.space(2);
    }
}

void addHeading(PageFlow& flow, const std::string& title, double following, double between)
{
    const Band heading({{title, {13, true}, 0, flow.width()}});
    flow.space(16);
    flow.keepTogether(following, heading.height() + cellPadding + between);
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

    std::vector<LaidRow> rows;
    rows.reserve(table.rows.size());
    for (const TableRow& row : table.rows)
        rows.push_back(laidRow(table, flow.width(), row));
    const Band footnote({{table.footnote, smallPrint, 0, flow.width()}});
    const auto kept = heightsKeptTogether(flow, rows, footnote.height());

    addHeading(flow, table.title, kept.front(), headings.height() + cellPadding);
    addHeadings();
    flow.onNewPage = addHeadings;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const LaidRow& laid = rows[index];
        flow.keepTogether(kept[index]);
        flow.space(cellPadding);
        flow.add(laid.cells);
        flow.space(laid.detail.lineCount() == 0 ? 0 : cellPadding / 2);
        flow.add(laid.detail);
        flow.space(cellPadding);
        flow.addRule(ruleInk, 0.5);
    }
    flow.onNewPage = nullptr;
    flow.space(cellPadding);
    flow.add(footnote);
}

void addFields(PageFlow& flow, const std::vector<ReportField>& fields, double inset)
{
    for (auto first = fields.begin(); first != fields.end();) {
        const std::ptrdiff_t perRow = first->severalLines ? 2 : 3;
        const auto end =
            std::find_if(first, first + std::min(perRow, fields.end() - first),
                         [&](const ReportField& next) { return next.severalLines != first->severalLines; });
        addFieldRow(flow, {first, end}, inset,
                    (flow.width() - 2 * inset + fieldGap) / static_cast<double>(perRow));
        first = end;
    }
}

} // namespace lt
