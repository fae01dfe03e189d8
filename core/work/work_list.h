#pragma once

// The links that a shift has to see to. How each stands is not kept here: its case tells.

#include "records/case_summary.h"

#include <functional>
#include <set>

namespace lt::work {

inline constexpr std::size_t mostLinks = 2'000;

struct Item {
    Target target; ///< Only its host, device and port. With no device, it is any link of the host.
    std::vector<Endpoint> ends; ///< The near one first. Empty for a host.
    bool sudo = false;
    Places places;
    std::string finding;    ///< Why it is on the list, in whole sentences.
    std::string cage;       ///< Where the survey found other bad links in the same one: "leaf1 3".
    std::string pastedText; ///< For its case.
    std::string owner;
    Instant addedAt;
    std::string caseFile; ///< Once a case was started from it.

    /// Tells it from the list's other items.
    std::string key() const;
};

/// For a case that began elsewhere than on the list.
Item itemFor(const records::CaseSummary& summary);

struct WorkList {
    std::vector<Item> items;
    std::vector<std::string>
        takenOff; ///< The files of unfinished cases, which would be listed by themselves.
    /// The technician's spares at that time, by part. Empty: each case has its own count.
    std::map<std::string, int> spares;
    Instant countedAt;

    Item* find(const std::string& key);
    /// Returns how many were new. A link replaces its bare host, and one that is listed gets the newer
    /// finding. Where the list would grow past `mostLinks`, it stays as it is.
    /// An item whose key is among the `finished` stands for no other: its link may be bad again.
    Result<std::size_t> add(std::vector<Item> more, const std::set<std::string>& finished = {});
};

std::string textOf(const WorkList& list);
/// `name` is for the message.
Result<WorkList> workListFrom(const std::string& text, const std::string& name);

/// The list of a folder of cases. Empty where it has none.
Result<WorkList> loadWorkList(const std::filesystem::path& folder);

/// Loads, changes and saves it, so that what another window has changed stays. A file that can't be read is
/// left alone.
Result<WorkList> changeWorkList(const std::filesystem::path& folder,
                                const std::function<Result<>(WorkList&)>& change);

} // namespace lt::work
