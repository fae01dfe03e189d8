#pragma once

#include "wizard/corrections.h"

namespace lt::cli {

/// The correction on a line of a script or of a person: docs/corrections.md. Nothing for any other line.
Result<std::optional<Correction>> correctionIn(std::string_view line, bool json);

/// What a person can type, a line each.
std::string correctionsHelp();

} // namespace lt::cli
