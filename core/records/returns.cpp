#include "records/returns.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/case_file.h"
#include "casefile/naming.h"

#include <algorithm>
#include <charconv>

namespace lt::records {
namespace {

std::string kindText(const Condemned& bad)
{
    const std::string noun =
        bad.part == Part::SwitchPort && bad.recognisable() ? bad.text() : capitalised(partNoun({}, bad.part));
    return bad.unit.original() ? noun : i18nc("a part", "%1 (spare)", noun);
}

} // namespace

std::vector<ReturnRow> returnRowsOf(std::vector<CaseSummary> cases)
{
    std::vector<ReturnRow> rows;
    for (CaseSummary& summary : cases)
        for (Condemned& part : summary.condemned)
            rows.push_back({std::move(part), summary.path});
    return rows;
}

std::string headingOf(ReturnColumn column)
{
    return std::array{i18n("Part"),
                      i18n("Serial number"),
                      i18n("Vendor"),
                      i18n("Part number"),
                      i18n("Host"),
                      i18n("Rack"),
                      i18n("Ticket"),
                      i18nc("the date of a verdict", "Found"),
                      i18n("RMA number"),
                      i18n("State"),
                      i18nc("the date of a return's state", "Since"),
                      i18n("Case"),
                      i18nc("a case's date", "Opened")}
        .at(static_cast<std::size_t>(column));
}

std::string cellOf(const Condemned& part, ReturnColumn column)
{
    switch (column) {
    case ReturnColumn::Part:
        return kindText(part);
    case ReturnColumn::Serial:
        return part.printedSerial;
    case ReturnColumn::Vendor:
        return part.vendor;
    case ReturnColumn::PartNumber:
        return part.partNumber;
    case ReturnColumn::Host:
        return part.host;
    case ReturnColumn::Rack:
        return part.rack;
    case ReturnColumn::Ticket:
        return part.ticket;
    case ReturnColumn::Found:
        return utcText(part.at, "%Y-%m-%d");
    case ReturnColumn::RmaNumber:
        return part.status.rmaNumber;
    case ReturnColumn::State:
        return returnStateText(part.status.state);
    case ReturnColumn::Changed:
        return part.status.changedOn;
    case ReturnColumn::Case:
        return part.caseId;
    case ReturnColumn::Opened:
        break;
    }
    return utcText(part.caseOpenedAt, "%Y-%m-%d");
}

bool ReturnFilter::passes(const Condemned& part) const
{
    if ((from && part.at < *from) || (before && part.at >= *before) || (rack && part.rack != *rack) ||
        (vendor && part.vendor != *vendor) || (state && part.status.state != *state))
        return false;
    return text.empty() ||
           std::ranges::any_of(
               std::array{&part.printedSerial, &part.partNumber, &part.status.rmaNumber, &part.host,
                          &part.switchName, &part.ticket, &part.caseId},
               [&](const std::string* each) { return lowerCase(*each).find(text) != std::string::npos; });
}

std::optional<std::pair<Instant, Instant>> periodOf(std::string_view date)
{
    using namespace std::chrono;
    const auto pieces = piecesOf(date, "-");
    if (pieces.empty() || pieces.size() > 3 || pieces[0].size() != 4)
        return std::nullopt;
    std::array<unsigned, 3> numbers{0, 1, 1};
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const std::string_view piece = pieces[index];
        if ((index > 0 && piece.size() > 2) ||
            piece.find_first_not_of("0123456789") != std::string_view::npos)
            return std::nullopt;
        std::from_chars(piece.data(), piece.data() + piece.size(), numbers.at(index));
    }
    const year_month_day first{year(static_cast<int>(numbers[0])), month(numbers[1]), day(numbers[2])};
    if (!first.ok())
        return std::nullopt;
    const sys_days next = pieces.size() == 3 ? sys_days(first) + days(1)
                                             : sys_days(first + months(pieces.size() == 2 ? 1 : 12));
    return std::pair<Instant, Instant>(sys_days(first), next);
}

std::optional<ReturnState> returnStateOf(const CaseSummary& summary)
{
    std::optional<ReturnState> least;
    for (const Condemned& part : summary.condemned)
        if (part.unit.original())
            least = std::min(least.value_or(part.status.state), part.status.state);
    const auto typed = summary.paperwork.find("return_state");
    return least || typed == summary.paperwork.end() ? least : parseName<ReturnState>(typed->second);
}

std::string rmaNumbersOf(const CaseSummary& summary)
{
    std::vector<std::string> numbers;
    std::string text;
    for (const Condemned& part : summary.condemned) {
        const std::string& number = part.status.rmaNumber;
        if (part.unit.original() && !number.empty() && std::ranges::count(numbers, number) == 0)
            text.append(text.empty() ? "" : ", ").append(numbers.emplace_back(number));
    }
    const auto typed = summary.paperwork.find("rma_number");
    return text.empty() && typed != summary.paperwork.end() ? typed->second : text;
}

Result<> changeReturn(const std::filesystem::path& file, const std::vector<Unit>& units,
                      const ReturnChange& change, const OpenCaseWriter& openCases)
{
    const auto record = readCase(file);
    if (!record)
        return failure(record.error());
    const event::PaperworkSet set = paperworkFor(*record, units, change, steadyNow());
    if (set.values.empty())
        return {};
    if (auto written = openCases ? openCases(file, set) : std::nullopt)
        return *written;
    return CaseFile::open(file).and_then([&](CaseFile opened) {
        return opened.append({std::max(steadyNow(), opened.record().lastAt), set});
    });
}

} // namespace lt::records
