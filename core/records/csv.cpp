#include "records/csv.h"

#include "base/i18n.h"

namespace lt::records {

Result<> forEachCsvRow(std::string_view text, char separator,
                       const std::function<Result<>(const CsvRow&)>& visit)
{
    constexpr std::size_t mostCells = 16'384; // as in a spreadsheet
    int line = 1;
    int quoteOpenedAt = 0;
    CsvRow row{line, {""}};
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto rest = text.substr(at);
        if (rest.starts_with("\r\n"))
            continue;
        const char next = rest[0] == '\r' ? '\n' : rest[0];
        line += next == '\n' ? 1 : 0;
        std::string& cell = row.cells.back();
        if (quoteOpenedAt > 0 && rest.starts_with("\"\"")) {
            cell += text[at++];
        } else if (quoteOpenedAt > 0 && next == '"') {
            quoteOpenedAt = 0;
        } else if (quoteOpenedAt == 0 && next == separator) {
            if (row.cells.size() == mostCells)
                return badInput(i18n("line %1 has more than %2 cells", row.line, groupedDigits(mostCells)),
                                i18n("Check that it is the right file."));
            row.cells.emplace_back();
        } else if (quoteOpenedAt == 0 && next == '\n') {
            if (auto visited = visit(row); !visited)
                return visited;
            row.line = line;
            row.cells.assign(1, {});
        } else if (next == '"' && (cell == "=" || cell.find_last_not_of(' ') == std::string::npos)) {
            quoteOpenedAt = line;
            cell.clear(); // ="007" is how spreadsheets are told to keep the zeros
        } else {
            cell += next;
        }
    }
    if (quoteOpenedAt > 0)
        return badInput(i18n("the quote that opens on line %1 is never closed", quoteOpenedAt),
                        i18n("Close it, or save the sheet again."));
    return visit(row);
}

} // namespace lt::records
