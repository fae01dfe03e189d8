#pragma once

#include "base/names.h"
#include "base/result.h"

#include <string>
#include <vector>

namespace lt {

enum class Theme { Desktop, Light, Dark };
constexpr auto namesOf(Theme)
{
    return names("desktop", "light", "dark");
}

/// What the window remembers of its user, in window.json among their settings.
struct Preferences {
    Theme theme = Theme::Desktop;
    bool largeType = false;
    bool sound = true;
    std::vector<std::string> recentHosts; ///< The latest first.

    void noteHost(const std::string& host);
    bool operator==(const Preferences&) const = default;
};

/// The defaults where there is no file.
Result<Preferences> loadPreferences();
/// Leaves a file alone that it can't read.
Result<> savePreferences(const Preferences& preferences);

} // namespace lt
