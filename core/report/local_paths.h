#pragma once

#include "report/journal_line.h"

namespace lt {

/// Takes out the ssh_config's path, and the paths of keys and other files that a failed login names.
/// Returns whether a sentence changed.
bool dropLocalPaths(std::vector<JournalLine>& lines);

} // namespace lt
