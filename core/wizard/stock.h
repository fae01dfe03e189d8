#pragma once

#include "casefile/case_record.h"

namespace lt {

/// Where a case's spares come from: the technician's kit, the switch's free ports, and failing
/// those a healthy neighbour's link.
struct Stock {
    EnumMap<Part, int> spares;
    EnumMap<Part, bool> borrowed;
    std::optional<SwitchPort> neighbour;
    /// Empty cages first, and of those the nearest; condemned ports last. None where the switch can't be
    /// read.
    std::vector<int> freePorts;

    bool isBorrowed(Unit unit) const { return borrowed[unit.part] && !unit.original(); }
};

Stock stockOf(const CaseRecord& record);

/// The logical number of a switch port unit, where the switch can be read.
std::optional<int> portFor(const CaseRecord& record, int unit);

/// For a move into a cage that other links use: sentences that name them, after a blank. Otherwise empty.
std::string halfUsedCageText(const CaseRecord& record, const Step& step);

} // namespace lt
