#pragma once

#include <cstdint>
#include <vector>

namespace lt {

enum class Grade {
    Unknown, ///< There is no value, or no limit.
    Unused,  ///< A lane that the module doesn't have or doesn't use.
    Within,
    Doubtful, ///< No fault yet: a dark lane that may be unused, or error correction that works hard.
    Low,
    High
};

/// How far one port is from errors, by its light and its FEC histogram.
struct MarginGrade {
    std::vector<Grade> received; ///< Light, by lane.
    std::vector<Grade> sent;

    Grade codewords = Grade::Unknown;
    int repairable = 0;           ///< Symbols in one codeword, for the link's code.
    int mostAllowed = 0;          ///< More repaired symbols than these are a fault.
    int worst = 0;                ///< The most symbols that a codeword needed,
    std::uint64_t worstCount = 0; ///< and how many codewords did.
};

} // namespace lt
