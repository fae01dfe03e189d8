#pragma once

#include "cli/commands.h"
#include "wizard/site_watch.h"

#include <functional>

namespace CLI {
class App;
}

namespace lt::cli {

/// Adds follow, history and inventory, and diagnose's options for working with a helpdesk.
void addHelpdeskCommands(CLI::App& app, std::function<Result<>()>& chosen);
void addHelpdeskOptions(CLI::App& diagnose, DiagnoseOptions& options);

struct FollowOptions {
    std::string address;
    std::filesystem::path sshConfig;
    std::filesystem::path copy; ///< Empty: none is kept.
    bool json = false;
};
Result<> follow(const FollowOptions& options);

struct HistoryOptions {
    std::vector<std::string> words;
    std::vector<std::filesystem::path> folders;
    bool json = false;
};
Result<> listHistory(const HistoryOptions& options);

Result<> listInventory(const std::filesystem::path& file, bool json);

/// The inventory and the history that diagnose's options lead to.
Result<SiteRecords> siteRecordsFor(const DiagnoseOptions& options);

} // namespace lt::cli
