#pragma once

#include "base/clock.h"
#include "link/data_check.h"

#include <functional>
#include <variant>
#include <vector>

namespace lt {

/// The ids of the check's scripts, in the order they run.
namespace mpi_run {
inline constexpr std::string_view find = "mpi-find";
inline constexpr std::string_view oneHost = "mpi-one-host";
inline constexpr std::string_view acrossLink = "mpi-across-link";
} // namespace mpi_run

struct MpiScript {
    std::string id;
    std::string text; ///< For a POSIX sh on the host.
    Seconds limit{};
};

struct MpiOutput {
    std::optional<int> status; ///< Nothing where it couldn't run or finish; `failure` then says why.
    std::string out;
    std::string err;
    std::string failure;
};

/// What the script with an id gave; nothing where it hasn't run.
using MpiOutputs = std::function<std::optional<MpiOutput>(std::string_view id)>;

/// The script to run next on `host`, or the result once there is none. `peer` may be empty.
std::variant<MpiScript, DataCheck> advanceMpiCheck(const std::string& host, const std::string& peer,
                                                   const MpiOutputs& outputOf);

/// What the MPI's maintainers need, a sentence or a command an item. Empty unless the data was wrong.
std::vector<std::string> maintainersNote(const DataCheck& check);

} // namespace lt
