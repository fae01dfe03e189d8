#pragma once

#include "base/names.h"
#include "base/result.h"

#include <filesystem>
#include <functional>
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
    std::vector<std::string> recentFiles; ///< Of cases: whole paths, the latest first.
    // What was last typed into these fields.
    std::string sshConfig;
    std::string inventory;
    int surveyHostsBy = 0; ///< A survey::HostsBy.
    std::string surveyHosts;
    std::string surveyVia;
    std::string shareHost;
    std::string shareWith;
    std::string followHost; ///< HOST or HOST:PATH.

    void noteHost(const std::string& host);
    void noteFile(const std::filesystem::path& path);
    bool operator==(const Preferences&) const = default;
};

/// The defaults where there is no file.
Result<Preferences> loadPreferences();
/// The same, and the defaults too where the file can't be read.
Preferences remembered();
/// Changes what the file holds now, so that other windows' changes stay. It leaves a file alone that it can't
/// read. A failure is no reason to interrupt a case, so none is told.
void remember(const std::function<void(Preferences&)>& edit);

/// So that it is found from any folder. Empty stays empty.
std::string wholePath(const std::filesystem::path& path);

} // namespace lt
