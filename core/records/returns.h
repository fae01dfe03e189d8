#pragma once

// The returns desk's list: every condemned part of a site.

#include "records/case_summary.h"

#include <functional>

namespace lt::records {

struct ReturnRow : Condemned {
    std::filesystem::path file;
};

/// In the order of the cases.
std::vector<ReturnRow> returnRowsOf(std::vector<CaseSummary> cases);

enum class ReturnColumn {
    Part,
    Serial,
    Vendor,
    PartNumber,
    Host,
    Rack,
    Ticket,
    Found,
    RmaNumber,
    State,
    Changed,
    Case,
    Opened
};
inline constexpr int returnColumns = static_cast<int>(ReturnColumn::Opened) + 1;

std::string headingOf(ReturnColumn column);
/// Dates are in UTC.
std::string cellOf(const Condemned& part, ReturnColumn column);

/// Whatever is left empty lets every part through.
struct ReturnFilter {
    std::optional<Instant> from; ///< Of the verdict.
    std::optional<Instant> before;
    std::optional<std::string> rack;
    std::optional<std::string> vendor;
    std::optional<ReturnState> state;
    std::string
        text; ///< In lower case: a piece of a serial, part or RMA number, a host, a switch or a ticket.

    bool operator==(const ReturnFilter&) const = default;
    bool passes(const Condemned& part) const;
};

/// The start of "2031", "2031-03" or "2031-03-04" in UTC, and that of the next year, month or day.
std::optional<std::pair<Instant, Instant>> periodOf(std::string_view date);

/// A case's return as a whole: the state of the part that is furthest behind, and each RMA number once.
/// Nothing where it returns no part, and nobody has set a state.
std::optional<ReturnState> returnStateOf(const CaseSummary& summary);
std::string rmaNumbersOf(const CaseSummary& summary);

/// Writes to a case that this program holds open. Nothing where it doesn't hold that one.
using OpenCaseWriter =
    std::function<std::optional<Result<>>(const std::filesystem::path&, const event::PaperworkSet&)>;

/// Changes the return of some of a case's units, in its file. `openCases` may be empty.
Result<> changeReturn(const std::filesystem::path& file, const std::vector<Unit>& units,
                      const ReturnChange& change, const OpenCaseWriter& openCases = {});

} // namespace lt::records
