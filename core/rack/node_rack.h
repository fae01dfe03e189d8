#pragma once

#include "rack/rack.h"

#include <filesystem>
#include <memory>

namespace lt {

struct NodeAccess {
    std::string host;                ///< A name, user@name or an ssh_config alias.
    std::string peer;                ///< The same; may be empty.
    std::filesystem::path sshConfig; ///< Empty for the user's own.
    std::filesystem::path probe;     ///< The program to upload.
};

/// A rack of real nodes, read by probes over SSH. Whatever goes wrong comes as news.
std::unique_ptr<Rack> connectToNodes(NodeAccess access);

/// linktriage-probe beside the running program, or in ../libexec/linktriage from there.
Result<std::filesystem::path> findProbe();

} // namespace lt
