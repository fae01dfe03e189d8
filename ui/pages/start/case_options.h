#pragma once

#include "base/result.h"
#include "diagnosis/settings.h"

#include <QStringList>

#include <filesystem>
#include <functional>
#include <optional>

class QWidget;

namespace lt {

/// What few cases need, and must be known before the first login. Each is an option of diagnose.
struct CaseOptions {
    std::string device;      ///< NAME or NAME:PORT.
    std::string linuxSwitch; ///< HOST or HOST:INTERFACE.
    bool sudo = false;
    bool noProbe = false;
    std::filesystem::path settingsFile;
    std::vector<std::filesystem::path> historyFolders;
    std::optional<std::uint64_t> seed; ///< For the practice rack.

    /// The site's settings, as these options change them.
    Result<Settings> settings() const;
    /// A few words for each that is set.
    QStringList summary() const;
};

/// Calls back only with options whose settings could be read.
void openOptionsDialog(QWidget* parent, const CaseOptions& options,
                       std::function<void(const CaseOptions&, const Settings&)> onChosen);

} // namespace lt
