#include "desktop/preferences.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/json.h"

namespace lt {

void fields(auto& io, Preferences& preferences)
{
    constexpr int newestFormat = 1;
    int format = newestFormat;
    io("format", format);
    json::expect(format <= newestFormat, "a format that this version knows");
    io.overridable("theme", preferences.theme);
    io.overridable("large_type", preferences.largeType);
    io.overridable("sound", preferences.sound);
    io("recent_hosts", preferences.recentHosts);
}

namespace {

std::filesystem::path preferencesFile()
{
    return userConfigFolder() / "window.json";
}

} // namespace

void Preferences::noteHost(const std::string& host)
{
    constexpr std::size_t mostHosts = 30;
    if (host.empty())
        return;
    std::erase(recentHosts, host);
    recentHosts.insert(recentHosts.begin(), host);
    recentHosts.resize(std::min(recentHosts.size(), mostHosts));
}

Result<Preferences> loadPreferences()
{
    if (std::error_code ignored; !std::filesystem::exists(preferencesFile(), ignored))
        return Preferences();
    return readFile(preferencesFile()).and_then([](const std::string& text) -> Result<Preferences> {
        try {
            return json::decoded<Preferences>(json::parse(text));
        } catch (const json::Error& error) {
            return badInput(i18n("%1 can't be used: %2.", preferencesFile().string(), error.what()),
                            i18n("Mend or delete it. Until then, the window's look is not remembered."));
        }
    });
}

Result<> savePreferences(const Preferences& preferences)
{
    return loadPreferences().and_then([&](const Preferences&) {
        std::error_code reportedOnWriting;
        std::filesystem::create_directories(userConfigFolder(), reportedOnWriting);
        return writeFileAtomically(preferencesFile(), json::dump(json::encode(preferences), 2) + '\n');
    });
}

} // namespace lt
