#pragma once

#include "base/result.h"

#include <filesystem>
#include <vector>

namespace lt {

/// Fails where a report or an export must not or can't be saved as `out`: over a case, a file of settings,
/// a read-only file, or one of the `inputs` that it is made from.
Result<> checkOutputFile(const std::filesystem::path& out, std::vector<std::filesystem::path> inputs);

} // namespace lt
