#include "datacheck/mpi_library.h"

#include "base/numbers.h"
#include "base/text.h"

#include <fmt/format.h>

#include <vector>

namespace lt {
namespace {

using MpiVersion = std::array<int, 3>;

/// The word that follows `label`, or nothing.
std::string_view wordAfter(std::string_view text, std::string_view label)
{
    const auto at = text.find(label);
    if (at == std::string_view::npos)
        return {};
    text = trimmed(text.substr(at + label.size()));
    return text.substr(0, std::min<std::size_t>(text.find_first_of(" \t\r\n"), 40));
}

std::optional<MpiVersion> versionFrom(std::string_view word)
{
    MpiVersion version{};
    for (int& number : version) {
        const auto [part, rest] = splitAt(word, '.');
        number = numberIn<int>(part.substr(0, part.find_first_not_of("0123456789"))).value_or(0); // "0rc2"
        word = rest;
    }
    return version[0] > 0 ? std::optional(version) : std::nullopt;
}

std::string launchOptions(const MpiLibrary& mpi)
{
    std::string options;
    // The refusal to run as root came with 1.8.1, and an unknown option is fatal.
    if (mpi.asRoot && *mpi.openMpi >= MpiVersion{1, 8, 1})
        options += "--allow-run-as-root ";
    if (*mpi.openMpi >= MpiVersion{1, 8})
        options += "--oversubscribe --bind-to none ";
    return options + "--mca mpi_yield_when_idle 1";
}

std::string smallFragments(std::string_view transport)
{
    return fmt::format(" --mca btl_{0}_eager_limit 256 --mca btl_{0}_max_send_size 384", transport);
}

/// Naming a transport that a release lacks aborts the job.
std::vector<std::string_view> transportsWithinHost(const MpiVersion& version)
{
    if (version < MpiVersion{1, 8} || version >= MpiVersion{5})
        return {"sm", "tcp"};
    if (version < MpiVersion{3})
        return {"sm", "vader", "tcp"};
    return {"vader", "tcp"};
}

} // namespace

bool MpiLibrary::hasKnownBug() const
{
    return openMpi && *openMpi <= MpiVersion{1, 10, 0};
}

std::string MpiLibrary::optionsOnOneHost() const
{
    if (!openMpi)
        return {};
    const auto transports = transportsWithinHost(*openMpi);
    std::string options = launchOptions(*this) + " --host localhost,localhost";
    // The launcher of release 5 refuses to be kept to loopback.
    if (*openMpi < MpiVersion{5})
        options += " --mca oob_tcp_if_include lo";
    // UCX would pass the transports' settings by.
    options += fmt::format(" --mca btl_tcp_if_include lo --mca pml ob1 --mca btl self,{}",
                           fmt::join(transports, ","));
    // Transports of equal rank share each message, so that its fragments overtake each other.
    for (const auto transport : transports)
        options += smallFragments(transport) + fmt::format(" --mca btl_{}_exclusivity 65536", transport);
    return options;
}

std::string MpiLibrary::optionsAcrossLink() const
{
    if (!openMpi)
        return {};
    return launchOptions(*this) + smallFragments("tcp") +
           (*openMpi < MpiVersion{5} ? smallFragments("openib") : "");
}

MpiLibrary mpiLibraryFrom(std::string_view output)
{
    MpiLibrary mpi{.name = i18n("The node's MPI"), .asRoot = wordAfter(output, "linktriage-uid") == "0"};
    for (const auto* label : {"(Open MPI)", "(OpenRTE)"})
        if (const auto word = wordAfter(output, label); (mpi.openMpi = versionFrom(word))) {
            mpi.name = "Open MPI " + printable(word);
            return mpi;
        }
    if (const auto word = wordAfter(wordAfter(output, "HYDRA").empty() ? "" : output, "Version:");
        !word.empty())
        mpi.name = i18n("MPICH or a relative (Hydra %1)", printable(word));
    else if (output.find("Intel(R) MPI") != std::string_view::npos)
        mpi.name = "Intel MPI " + printable(wordAfter(output, "Version"));
    return mpi;
}

} // namespace lt
