#include "base/csv.h"

#include "base/text.h"

namespace lt {

std::string textCell(std::string_view raw)
{
    const std::string text = printableLine(raw);
    const auto startsFormula = [&](std::size_t from) {
        const auto first = text.find_first_not_of(" \"", from);
        return first != std::string::npos &&
               std::string_view("=+-@").find(text[first]) != std::string_view::npos;
    };
    std::string cell = "\"";
    for (std::size_t at = 0; at < text.size(); ++at) {
        // Where the decimal mark is a comma, spreadsheets start a cell after each semicolon.
        if ((at == 0 || text[at - 1] == ';') && startsFormula(at))
            cell += '\'';
        cell.append(text[at] == '"' ? 2 : 1, text[at]);
    }
    return cell + '"';
}

void appendRow(std::string& csv, const CsvRow& row)
{
    for (std::size_t index = 0; index < row.size(); ++index)
        csv.append(index == 0 ? "" : ",").append(row[index]);
    csv += "\r\n";
}

} // namespace lt
