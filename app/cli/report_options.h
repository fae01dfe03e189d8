#pragma once

#include "base/result.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

namespace CLI {
class App;
}

namespace lt::cli {

struct ReportOptions {
    std::vector<std::filesystem::path> caseFiles; ///< Several make one return.
    std::filesystem::path out;
    std::vector<std::string> assignments; ///< KEY=VALUE.
    std::vector<std::string> photos;      ///< FILE or FILE=CAPTION.
    std::vector<int> photosToRemove;
    std::string templateId; ///< Or a path. Empty: the case's, or else the remembered one.
    std::string part;       ///< Empty: every part to return.
    std::string paper;      ///< Empty: the remembered one, or A4.
    bool label = false;
    bool siteCopy = false;
    std::optional<bool> mask; ///< Nothing: as remembered.
    bool keepPhotos = false;
    bool remember = false;
};
Result<> report(const ReportOptions& options);

/// Lists the vendor templates, or prints one.
Result<> showTemplates(const std::string& id);

/// Adds the commands "report" and "templates".
void addReport(CLI::App& app, std::function<Result<>()>& chosen);

} // namespace lt::cli
