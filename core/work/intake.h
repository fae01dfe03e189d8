#pragma once

// The ways in which links come onto the work list.

#include "reading/explanation.h"
#include "records/inventory.h"
#include "survey/ranking.h"
#include "work/work_list.h"

namespace lt::work {

struct Intake {
    std::vector<Item> items;
    std::vector<std::string> leftOut; ///< Why, in whole sentences.
};

/// The links whose trouble can lie in a part. Congestion and passed-on errors need no hands.
Intake intakeFrom(const survey::Ranking& ranking, bool sudo, Instant now);

/// The same from a ticket, whose `text` each case will keep.
Intake intakeFrom(const reading::Explanation& explanation, const std::string& text, Instant now);

/// "node[01-04], gpu7".
Result<Intake> intakeFromHosts(std::string_view hosts, Instant now);

Places placesOf(const Item& item, const records::Inventory& inventory);

} // namespace lt::work
