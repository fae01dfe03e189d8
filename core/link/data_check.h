#pragma once

#include "base/names.h"

#include <optional>
#include <string>

namespace lt {

/// Whether the applications' own messaging library delivers the right data.
struct DataCheck {
    enum class Result { NotTested, Right, WrongOnOneHost, WrongAcrossLink };

    Result result = Result::NotTested;
    std::string detail;  ///< Whole sentences: what ran, and where the data first went wrong.
    std::string library; ///< "Open MPI 4.1.4"; empty where none was found.

    // Only where the data was wrong.
    std::string command; ///< The launch that showed it.
    std::optional<int> firstBrokenIndex;
    int shiftBytes = 0; ///< Towards the end; 0 where the data wasn't merely moved.

    bool wrong() const { return result == Result::WrongOnOneHost || result == Result::WrongAcrossLink; }
    bool operator==(const DataCheck&) const = default;
};

constexpr auto namesOf(DataCheck::Result)
{
    return names("not_tested", "right", "wrong_on_one_host", "wrong_across_link");
}

} // namespace lt
