#pragma once

#include "base/names.h"

#include <string>

namespace lt {

/// Whether the applications' own messaging library delivers the right data.
struct DataCheck {
    enum class Result { NotTested, Right, WrongOnOneHost, WrongAcrossLink };

    Result result = Result::NotTested;
    std::string detail; ///< Whole sentences: what ran, and where the data first went wrong.

    bool wrong() const { return result == Result::WrongOnOneHost || result == Result::WrongAcrossLink; }
    bool operator==(const DataCheck&) const = default;
};

constexpr auto namesOf(DataCheck::Result)
{
    return names("not_tested", "right", "wrong_on_one_host", "wrong_across_link");
}

} // namespace lt
