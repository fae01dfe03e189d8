#include "records/csv.h"

#include "base/i18n.h"

namespace lt::records {

Result<std::vector<CsvRow>> csvRows(std::string_view text, char separator)
{
    int line = 1;
    int quoteOpenedAt = 0;
    std::vector<CsvRow> rows{{line, {""}}};
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto rest = text.substr(at);
        if (rest.starts_with("\r\n"))
            continue;
        const char next = rest[0] == '\r' ? '\n' : rest[0];
        line += next == '\n' ? 1 : 0;
        std::string& cell = rows.back().cells.back();
        if (quoteOpenedAt > 0 && rest.starts_with("\"\"")) {
            cell += text[at++];
        } else if (quoteOpenedAt > 0 && next == '"') {
            quoteOpenedAt = 0;
        } else if (quoteOpenedAt == 0 && next == separator) {
            rows.back().cells.emplace_back();
        } else if (quoteOpenedAt == 0 && next == '\n') {
            rows.push_back({line, {""}});
        } else if (next == '"' && (cell == "=" || cell.find_first_not_of(' ') == std::string::npos)) {
            quoteOpenedAt = line;
            cell.clear(); // ="007" is how spreadsheets are told to keep the zeros
        } else {
            cell += next;
        }
    }
    if (quoteOpenedAt > 0)
        return badInput(i18n("the quote that opens on line %1 is never closed", quoteOpenedAt), "");
    return rows;
}

} // namespace lt::records
