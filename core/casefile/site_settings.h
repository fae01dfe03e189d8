#pragma once

#include "base/result.h"
#include "diagnosis/settings.h"

#include <filesystem>

namespace lt {

/// The built-in settings and limits alone.
Settings builtInSettings();

/// The built-in settings, overridden by /etc/linktriage/settings.json, then by the user's
/// linktriage/settings.json under $XDG_CONFIG_HOME, then by `extraFile` unless it is empty.
Result<Settings> loadSettings(const std::filesystem::path& extraFile = {});

} // namespace lt
