#pragma once

#include "ssh/session.h"

#include <functional>

namespace lt {

/// The probe's program file.
struct ProbeImage {
    std::string bytes;
    std::string sha256;
    std::string machine; ///< As `uname -m` prints it.
};

Result<ProbeImage> loadProbe(const std::filesystem::path& path);

/// Puts the probe in the user's cache on `host`, unless it is there, and returns the command that runs it.
Result<std::string> installProbe(ssh::Session& session, const std::string& host, const ProbeImage& image,
                                 const std::function<void()>& onUpload);

/// The last line of a command's standard error, short and printable.
std::string lastComplaint(std::string_view errors);

} // namespace lt
