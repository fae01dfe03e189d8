#pragma once

#include "base/names.h"

#include <string>

namespace lt {

enum class Severity { Note, Warning };
constexpr auto namesOf(Severity)
{
    return names("note", "warning");
}

/// Something to point out, such as a link that came back on the wrong port.
struct Finding {
    std::string id; ///< Stable, for scripts: "wrong-port".
    Severity severity = Severity::Note;
    std::string text;

    bool operator==(const Finding&) const = default;
};

} // namespace lt
