#pragma once

#include "base/result.h"
#include "records/condemned.h"

#include <filesystem>

namespace lt::records {

/// What a list of cases shows of one.
struct CaseSummary {
    std::filesystem::path path;
    std::optional<Problem> problem; ///< The file is damaged or unreadable; the rest is what came before.

    std::string id;
    Instant openedAt;
    Instant lastAt; ///< For a file with no readable line: when it was last changed.
    std::string host;
    std::string link;           ///< "node02 mlx5_0 port 1 to leaf1 port 2".
    std::vector<Endpoint> ends; ///< As the case found them.
    std::string ticket;
    std::map<std::string, std::string> paperwork;
    Places places;
    std::optional<VerdictKind> verdict;
    std::optional<Instant> verdictAt;
    std::optional<Instant> watchUntil;
    CaseState state = CaseState::Open;
    std::vector<Instant> handledAt;   ///< When each step with the hands was done.
    std::vector<Instant> droppedAt;   ///< The latest drops that no step or reboot explains.
    std::vector<std::string> modules; ///< The serial numbers of those that the link had at the start.
    std::string headline;             ///< The verdict's, or how far the case has come.
    bool simulated = false;
    bool byPhone = false;
    std::vector<std::string> serials;
    std::vector<Condemned> condemned;
    std::string searchText; ///< In lower case.

    /// Every word of `query` is in a host, serial, port, ticket or the like. "port 2" counts as one word,
    /// and doesn't find port 21.
    bool matches(std::string_view query) const;
};

bool isOnLink(const CaseSummary& other, const std::vector<Endpoint>& ends);

/// Whether that is another case on this case's link, with no verdict yet.
bool isOpenOnSameLink(const CaseSummary& other, const CaseRecord& record);

CaseSummary summaryOf(const CaseRecord& record, const std::filesystem::path& path);

/// Skips the readings, which are nearly all of a long case.
CaseSummary summarise(const std::filesystem::path& path);

} // namespace lt::records
