#pragma once

#include "records/returns.h"

namespace lt::records {

/// Several failures that have something in common, and so may have one cause.
struct Repeat {
    enum class Kind { SerialRange, Switch, PartNumber };

    Kind kind = Kind::PartNumber;
    std::string text;              ///< "3 ports of leaf1".
    std::size_t parts = 0;         ///< A part that two cases condemned counts once.
    std::vector<std::size_t> rows; ///< In ascending order.
};

/// Two ports of a switch, two serial numbers that are close together, or three parts of one part number.
/// The largest first.
std::vector<Repeat> repeatsIn(const std::vector<ReturnRow>& rows);

} // namespace lt::records
