#include "records/inventory.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/text.h"
#include "formats/mending.h"
#include "records/csv.h"
#include "records/inventory_header.h"
#include "records/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lt::records {
namespace {

constexpr std::size_t largestInventory = 64 << 20;
constexpr std::size_t mostRows = 250'000;
constexpr std::size_t rowsAboveHeader = 30;
constexpr std::size_t longestCell = 200;

struct Layout {
    char separator = ',';
    CsvRow headerRow;
    Header header;
};

/// The separator and row that show the most known headings, which also sees past titles and "sep=;".
Layout layoutOf(std::string_view text)
{
    Layout best;
    for (const char separator : {',', ';', '\t', '|'}) {
        std::size_t rows = 0;
        // A problem after the headings is met again when the rows are read.
        std::ignore = forEachCsvRow(text.substr(0, 64 << 10), separator, [&](const CsvRow& row) -> Result<> {
            if (++rows > rowsAboveHeader)
                return failure({});
            if (Header header = headerIn(row.cells); header.columns() > best.header.columns())
                best = {separator, row, std::move(header)};
            return {};
        });
    }
    return best;
}

/// On one line, and "12" for the "12.0" that a column of numbers with a gap in it is saved as.
std::string cellText(std::string cell, bool numeric)
{
    for (auto at = cell.find("\u00A0"); at != std::string::npos; at = cell.find("\u00A0", at))
        cell.replace(at, 2, " ");
    std::string text = fmt::to_string(fmt::join(piecesOf(printable(cell), " \n"), " "));
    const auto point = text.find_first_not_of("0123456789");
    const auto fraction = point == 0 || point == std::string::npos ? "" : text.substr(point);
    // Three zeros may be thousands, as in an asset tag.
    for (const std::string_view zeros : {".0", ",0", ".00", ",00"})
        if (fraction == zeros)
            text.resize(point);
    if (numeric && fraction == ",5")
        text[point] = '.';
    const std::string plain = lowerCase(text);
    const bool blank = plain == "-" || plain == "n/a" || plain == "#n/a" || plain == "na" ||
                       plain == "null" || plain == "nan" || plain == "none";
    return blank ? "" : text;
}

/// A "#" also starts a cable's label, a row's number and "#N/A".
bool isComment(const CsvRow& row, std::size_t hostCell)
{
    if (!trimmed(row.cells.front()).starts_with('#'))
        return false;
    return hostCell == 0 || hostCell >= row.cells.size() || trimmed(row.cells[hostCell]).empty() ||
           trimmed(row.cells[hostCell]).find(' ') != std::string_view::npos;
}

Result<> addRow(Inventory& inventory, const CsvRow& row, const Layout& layout)
{
    const auto warn = [&](std::string warning) {
        if (inventory.warnings.size() < 10)
            inventory.warnings.push_back(std::move(warning));
    };
    const auto& headerCells = layout.headerRow.cells;
    const auto isEmpty = [](const std::string& cell) { return trimmed(cell).empty(); };
    if (row.line <= layout.headerRow.line || std::ranges::all_of(row.cells, isEmpty) ||
        row.cells == headerCells || isComment(row, layout.header.cells[Column::Host].front()))
        return {};
    for (std::size_t extra = headerCells.size(); extra < row.cells.size(); ++extra)
        if (!isEmpty(row.cells[extra]))
            return badInput(i18n("line %1 has more cells than there are headings", row.line),
                            i18n("Put a cell that holds the separator in quotes."));
    InventoryRow values;
    for (const Column column : valuesOf<Column>()) {
        for (const std::size_t index : layout.header.cells[column]) {
            if (index >= row.cells.size())
                break;
            const std::string_view cell = trimmed(row.cells[index]);
            const std::string text = cellText(std::string(cell.substr(0, 10 * longestCell)),
                                              column == Column::Unit || column == Column::SwitchUnit);
            if (text.size() > longestCell || cell.size() > 10 * longestCell)
                return badInput(
                    i18n("the %1 on line %2 is longer than %3 bytes", nameOf(column), row.line, longestCell),
                    i18n("Shorten it, or look for a stray quote."));
            if (values[column].empty()) {
                values[column] = text;
            } else if (!text.empty() && text != values[column]) {
                warn(i18n("Line %1 of the inventory has both %2 and %3 as its %4, so neither is used. Give "
                          "the two columns different headings.",
                          row.line, std::exchange(values[column], {}), text, nameOf(column)));
                break;
            }
        }
    }
    InventoryRow hostAlone;
    hostAlone[Column::Host] = values[Column::Host];
    if (values == hostAlone || folded(values[Column::Host]) == "total")
        return {}; // an empty row, or a footer
    if (values[Column::Host].empty())
        warn(i18n("Line %1 of the inventory names no host, and is left out.", row.line));
    else if (inventory.rows.size() < mostRows)
        inventory.rows.push_back(std::move(values));
    else
        return badInput(i18n("it has more than %1 rows", groupedDigits(mostRows)),
                        i18n("Keep only the rows of this site."));
    return {};
}

Result<Inventory> inventoryIn(std::string_view bytes)
{
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        return badInput(i18n("it is a spreadsheet's own file"), i18n("Save the sheet as CSV."));
    const auto decoded = formats::plainText(bytes);
    if (!decoded)
        return failure(decoded.error());
    const Layout layout = layoutOf(decoded->text);
    if (layout.header.columns() < 2)
        return badInput(
            i18n("no row has the headings of a host and of one more column"),
            i18n("Head the columns host, rack, unit, switch, port label, cable label and asset tag, "
                 "and separate them by commas, semicolons or tabs."));

    Inventory inventory{.warnings = layout.header.warnings};
    if (decoded->guessed)
        inventory.warnings.emplace_back(i18n("The inventory is not Unicode, and was read as Windows-1252. If "
                                             "letters look wrong, save it as \"CSV UTF-8\"."));
    const auto read = forEachCsvRow(decoded->text, layout.separator,
                                    [&](const CsvRow& row) { return addRow(inventory, row, layout); });
    if (!read)
        return failure(read.error());
    return inventory;
}

} // namespace

Result<Inventory> loadInventory(const std::filesystem::path& path)
{
    const auto files = path.empty() ? configFiles("inventory.csv") : std::vector{path};
    if (files.empty())
        return Inventory{};
    return readFile(files.back(), largestInventory).and_then([&](const std::string& bytes) {
        return inventoryIn(bytes).map_error([&](Problem problem) {
            problem.cause = i18n("The inventory %1 can't be used: %2.", files.back().string(), problem.cause);
            return problem;
        });
    });
}

} // namespace lt::records
