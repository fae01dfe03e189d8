#pragma once

#include "base/result.h"
#include "casefile/events.h"

#include <filesystem>

namespace lt::cli {

struct DiagnoseOptions {
    Target target;
    std::string device; ///< NAME or NAME:PORT; empty for the likeliest suspect.
    bool noProbe = false;
    bool sudo = false;
    std::string scenario; ///< Not empty: the practice rack.
    std::optional<std::uint64_t> seed;
    std::filesystem::path caseFile;
    std::filesystem::path settingsFile;
    std::vector<double> thresholdsUs;
    EnumMap<Part, std::optional<int>> spares;
    bool optics = false;
    bool modulesStayInCages = false;
    std::optional<int> minutesAtHand;
    int acceptanceMinutes = 0;
    std::string ticket;
    std::string symptom;
    std::optional<std::uint64_t> reportedDrops;
    double reportedHours = 24;
    bool canLeave = false;
    bool reopen = false;
    std::string share;     ///< HOST or HOST:PATH; empty for no sharing.
    std::string shareWith; ///< USER or :GROUP.
    std::optional<Fabric> byPhone;
    std::filesystem::path inventory; ///< Empty for the site's.
    std::vector<std::filesystem::path> historyFolders;
    bool json = false;
};
Result<> diagnose(const DiagnoseOptions& options);

struct RecheckOptions {
    std::vector<std::filesystem::path> files;
    std::string sshConfig;
    bool sudo = false;
    bool json = false;
};
Result<> recheck(const RecheckOptions& options);

Result<> advise();

struct ReadOptions {
    std::vector<std::string> files; ///< "-" is standard input.
    std::filesystem::path settingsFile;
    bool json = false;
};
Result<> readOutput(const ReadOptions& options);

Result<> show(const std::filesystem::path& caseFile, bool json);

struct LatencyOptions {
    Target target;
    std::string device;    ///< NAME or NAME:PORT; empty for the likeliest suspect.
    std::string transport; ///< Empty for the best that both nodes have.
    std::string peerAddress;
    bool sudo = false;
    bool despiteJobs = false;
    std::vector<std::int64_t> sizes;
    std::optional<std::int64_t> iterations;
    std::optional<int> seconds;
    std::vector<double> thresholdsUs;
    bool json = false;
};
Result<> latency(const LatencyOptions& options);

} // namespace lt::cli
