#include "records/inventory.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/text.h"
#include "formats/mending.h"
#include "records/csv.h"
#include "records/words.h"

#include <algorithm>
#include <span>
#include <sstream>

namespace lt::records {
namespace {

constexpr std::size_t largestInventory = 64 << 20;
constexpr std::size_t rowsAboveHeader = 30;
constexpr std::size_t longestCell = 200;

/// Folded, with the likeliest first.
constexpr EnumMap<Column, std::string_view> headings{
    {"host hostname node nodename server servername name", "device interface hca nic adapter hostport",
     "rack rackname rackid racknumber rackno cabinet",
     "unit u ru rackunit racku uposition position rackposition elevation",
     "switch switchname leaf leafswitch tor", "switchrack", "switchunit switchu switchru switchposition",
     "portlabel switchportlabel switchport port portnumber portno",
     "cablelabel cable cableid cablenumber cableno", "assettag asset assetid assetnumber assetno tag"}};

using Header = EnumMap<Column, std::optional<std::size_t>>;

Header headerIn(const CsvRow& row)
{
    std::vector<std::string> cells;
    for (const std::string& cell : row.cells)
        cells.push_back(folded(cell.substr(0, cell.find_first_of("([")))); // as in "Unit (U)"
    Header header;
    for (const Column column : valuesOf<Column>()) {
        for (const std::string_view spelling : piecesOf(headings[column], " "))
            if (const auto found = std::find(cells.begin(), cells.end(), spelling);
                !header[column] && found != cells.end())
                header[column] = found - cells.begin();
    }
    return header;
}

long columnsOf(const Header& header)
{
    return header[Column::Host] ? std::count_if(header.values.begin(), header.values.end(),
                                                [](const auto& index) { return index.has_value(); })
                                : 0;
}

struct Layout {
    char separator = ',';
    std::size_t headerRow = 0;
    Header header;
};

/// The separator and row that show the most known headings, which also sees past titles and "sep=;".
Layout layoutOf(std::string_view text)
{
    // A quote added at the end closes one that the cut leaves open.
    const std::string top(text.substr(0, 64 << 10));
    Layout best;
    for (const char separator : {',', ';', '\t', '|'}) {
        auto rows = csvRows(top, separator);
        rows = rows ? rows : csvRows(top + '"', separator);
        for (std::size_t index = 0; rows && index < std::min(rows->size(), rowsAboveHeader); ++index)
            if (const Header header = headerIn((*rows)[index]); columnsOf(header) > columnsOf(best.header))
                best = {separator, index, header};
    }
    return best;
}

/// On one line, and "12" for the "12.0" that a column of numbers with a gap in it is saved as.
std::string cellText(std::string cell, bool numeric)
{
    for (auto at = cell.find("\u00A0"); at != std::string::npos; at = cell.find("\u00A0", at))
        cell.replace(at, 2, " ");
    std::istringstream words(printable(cell));
    std::string text;
    for (std::string word; words >> word;)
        text += text.empty() ? word : ' ' + word;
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

Result<Inventory> inventoryIn(std::string_view bytes)
{
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        return badInput(i18n("it is a spreadsheet's own file"), i18n("Save the sheet as CSV."));
    if (bytes.size() > largestInventory)
        return badInput(i18n("it is larger than 64 MiB"), i18n("Keep only the rows of this site."));
    const formats::PlainText decoded = formats::plainText(bytes);
    const Layout layout = layoutOf(decoded.text);
    if (columnsOf(layout.header) < 2)
        return badInput(
            i18n("no row has the headings of a host and of one more column"),
            i18n("Head the columns host, rack, unit, switch, port label, cable label and asset tag, "
                 "and separate them by commas, semicolons or tabs."));
    const auto rows = csvRows(decoded.text, layout.separator);
    if (!rows)
        return badInput(rows.error().cause, i18n("Close it, or save the sheet again."));

    Inventory inventory;
    if (decoded.guessed)
        inventory.warnings.emplace_back(i18n("The inventory is not Unicode, and was read as Windows-1252. If "
                                             "letters look wrong, save it as \"CSV UTF-8\"."));
    const auto& headerCells = (*rows)[layout.headerRow].cells;
    for (const CsvRow& row : std::span(*rows).subspan(layout.headerRow + 1)) {
        if (row.cells == headerCells || trimmed(row.cells.front()).starts_with('#'))
            continue;
        for (std::size_t extra = headerCells.size(); extra < row.cells.size(); ++extra)
            if (!trimmed(row.cells[extra]).empty())
                return badInput(i18n("line %1 has more cells than there are headings", row.line),
                                i18n("Put a cell that holds the separator in quotes."));
        InventoryRow values;
        for (const Column column : valuesOf<Column>()) {
            if (const auto index = layout.header[column]; index && *index < row.cells.size())
                values[column] =
                    cellText(row.cells[*index], column == Column::Unit || column == Column::SwitchUnit);
            if (values[column].size() > longestCell)
                return badInput(
                    i18n("the %1 on line %2 is longer than %3 bytes", nameOf(column), row.line, longestCell),
                    i18n("Shorten it, or look for a stray quote."));
        }
        InventoryRow hostAlone;
        hostAlone[Column::Host] = values[Column::Host];
        if (values == hostAlone || folded(values[Column::Host]) == "total")
            continue; // an empty row, or a footer
        if (!values[Column::Host].empty())
            inventory.rows.push_back(std::move(values));
        else if (inventory.warnings.size() < 10)
            inventory.warnings.push_back(
                i18n("Line %1 of the inventory names no host, and is left out.", row.line));
    }
    return inventory;
}

} // namespace

Result<Inventory> loadInventory(const std::filesystem::path& path)
{
    const auto files = path.empty() ? configFiles("inventory.csv") : std::vector{path};
    if (files.empty())
        return Inventory{};
    return readFile(files.back()).and_then([&](const std::string& bytes) {
        return inventoryIn(bytes).map_error([&](Problem problem) {
            problem.cause = i18n("The inventory %1 can't be used: %2.", files.back().string(), problem.cause);
            return problem;
        });
    });
}

} // namespace lt::records
