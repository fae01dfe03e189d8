#pragma once

#include <tl/expected.hpp>

#include <string>

namespace lt {

/// Something that failed, in words for the person at the rack.
struct Problem {
    std::string cause;     ///< What failed and why, as a sentence.
    std::string remedy;    ///< What to do about it, as a sentence.
    bool badInput = false; ///< The user's input was at fault: exit status 2 instead of 1.

    std::string text() const { return remedy.empty() ? cause : cause + " " + remedy; }
};

template <class T = void>
using Result = tl::expected<T, Problem>;

inline tl::unexpected<Problem> failure(Problem problem)
{
    return tl::unexpected(std::move(problem));
}

inline tl::unexpected<Problem> failure(std::string cause, std::string remedy)
{
    return failure({std::move(cause), std::move(remedy)});
}

inline tl::unexpected<Problem> badInput(std::string cause, std::string remedy)
{
    return failure({std::move(cause), std::move(remedy), true});
}

} // namespace lt
