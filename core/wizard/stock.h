#pragma once

#include "casefile/case_record.h"

namespace lt {

/// Where a case's spares come from: the technician's kit, the switch's free ports, and failing
/// those a healthy neighbour's link.
struct Stock {
    EnumMap<Part, int> spares;
    EnumMap<Part, bool> borrowed;
    std::optional<SwitchPort> neighbour;
    /// Empty cages first, and of those the nearest. None that is condemned or another case's, and none
    /// where the switch can't be read.
    std::vector<int> freePorts;
    std::vector<int> awaitedPorts; ///< Free again once another case is done with them.

    bool isBorrowed(Unit unit) const { return borrowed[unit.part] && !unit.original(); }
};

Stock stockOf(const CaseRecord& record);

/// The neighbour that the case was allowed to borrow from, or is asking to. Empty for none.
std::string agreedLender(const CaseRecord& record);
/// A step has borrowed this part, or asks to. It then stays the case's only spare.
bool isBorrowedNow(const CaseRecord& record, Part part);

/// The logical number of a switch port unit, where the switch can be read.
std::optional<int> portFor(const CaseRecord& record, int unit);

/// For a move into a cage that other links use: sentences that name them, after a blank. Otherwise empty.
std::string halfUsedCageText(const CaseRecord& record, const Step& step);

} // namespace lt
