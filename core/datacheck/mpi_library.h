#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace lt {

/// The MPI on a node's PATH.
struct MpiLibrary {
    std::string name;                          ///< "Open MPI 4.1.4".
    std::optional<std::array<int, 3>> openMpi; ///< Its version, where it is Open MPI.
    bool asRoot = false;

    /// Whether it applies a datatype's lower bound twice when fragments arrive out of order.
    bool hasKnownBug() const;
    /// For mpirun: small fragments over several transports at once, all within the host.
    std::string optionsOnOneHost() const;
    /// For mpirun: small fragments, over the transports that the site's jobs get.
    std::string optionsAcrossLink() const;
};

/// Reads what findMpiScript() printed.
MpiLibrary mpiLibraryFrom(std::string_view output);

} // namespace lt
