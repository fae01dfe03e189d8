#pragma once

// A shift's work list and its cases as one zip file, for whoever goes on.

#include "work/work_rows.h"

namespace lt::work {

/// Unpacked.
inline constexpr std::size_t largestShift = std::size_t{2} << 30;

/// A link whose case is damaged goes without it.
Result<> handOver(const std::vector<Row>& rows, const std::filesystem::path& file);

struct TakenOver {
    std::vector<Item> items;        ///< For the list.
    std::set<std::string> finished; ///< The keys of those whose case has a verdict.
    std::vector<std::string> notes; ///< Whole sentences.
};

/// Puts the cases into `folder`, beside those that are `known`. One of those is replaced only by a copy that
/// has all of its lines and more, so nothing is lost.
Result<TakenOver> takeOver(const std::filesystem::path& file, const std::filesystem::path& folder,
                           const std::vector<records::CaseSummary>& known);

} // namespace lt::work
