#pragma once

#include "datacheck/mpi_library.h"

namespace lt {

inline constexpr std::string_view mpiProgramName = "mpi_datatype_check.c";

/// The C source of the check.
std::string_view mpiProgram();

/// Exit statuses by which the scripts tell where they gave up.
namespace mpi_status {
inline constexpr int noMpi = 90;
inline constexpr int noFolder = 91;
inline constexpr int notCompiled = 92;
inline constexpr int peerOutOfReach = 93;
} // namespace mpi_status

std::string findMpiScript();

/// Command lines that run ./check, as a maintainer would type them.
std::string launchOnOneHost(const MpiLibrary& mpi);
std::string launchAcrossLink(const MpiLibrary& mpi, const std::string& peer);

/// Each compiles and runs the program in a private folder, and removes that.
std::string oneHostScript(const MpiLibrary& mpi);
/// `peer` must be a plain host name.
std::string acrossLinkScript(const MpiLibrary& mpi, const std::string& peer);

/// `peer` without its user; nothing where a shell or mpirun could take it for more than a name.
std::optional<std::string> plainHostName(std::string_view peer);

} // namespace lt
