#include "datacheck/mpi_scripts.h"

#include "base/host_name.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {
namespace {

std::string compileScript()
{
    return fmt::format(R"sh(dir=$(mktemp -d "${{TMPDIR:-/tmp}}/linktriage-mpi.XXXXXX") || exit {noFolder}
trap 'cd / && rm -rf "$dir"' EXIT
trap 'exit 143' TERM HUP PIPE
cd "$dir" || exit {noFolder}
export TMPDIR="$dir"
cat >{name} <<'END_OF_PROGRAM' || exit {noFolder}
{program}END_OF_PROGRAM
mpicc -o check {name} >&2 || exit {notCompiled}
)sh",
                       fmt::arg("noFolder", mpi_status::noFolder),
                       fmt::arg("notCompiled", mpi_status::notCompiled), fmt::arg("name", mpiProgramName),
                       fmt::arg("program", mpiProgram()));
}

// The peer keeps its copy for as long as this login's input is open, so it is removed however the
// script ends. What it runs is one line without "!", for a login shell of the csh family.
constexpr std::string_view copyToPeerScript = R"sh(mkfifo to-peer from-peer
ssh -o BatchMode=yes -o ConnectTimeout=5 "$peer" "exec sh -c '"'\
d=$(mktemp -d "${TMPDIR:-/tmp}/linktriage-mpi.XXXXXX") || exit; trap "rm -rf \"\$d\"" EXIT; \
trap exit TERM HUP PIPE; head -c $0 >"$d/check" && chmod 700 "$d/check" && echo "copied $d" && cat >/dev/null\
'"' $(wc -c <check)" <to-peer >from-peer &
exec 4>to-peer 5<from-peer
cat check >&4
there=
while read -r word rest <&5; do
    [ "$word" = copied ] && there=$rest && break
done
)sh";

std::string withoutContinuations(std::string_view script)
{
    std::string joined(script);
    for (auto at = joined.find("\\\n"); at != std::string::npos; at = joined.find("\\\n", at))
        joined.erase(at, 2);
    return joined;
}

std::string mpirunWith(const std::string& options)
{
    return options.empty() ? "mpirun" : "mpirun " + options;
}

std::string launchOnBoth(const MpiLibrary& mpi, const std::string& peer, std::string_view here,
                         std::string_view there)
{
    // Other launchers fail where the working folder is missing on a node.
    if (!mpi.openMpi)
        return fmt::format("mpirun -hosts \"$(uname -n)\",{} -ppn 1 -n 1 -wdir / {} : -n 1 -wdir / {}", peer,
                           here, there);
    return fmt::format("{} -n 1 --host localhost {} : -n 1 --host {} {}", mpirunWith(mpi.optionsAcrossLink()),
                       here, peer, there);
}

} // namespace

std::string_view mpiProgram()
{
    return
#include "mpi_datatype_check.inc"
        ;
}

std::string findMpiScript()
{
    // Early releases of Open MPI 1.8 don't even tell root their version without that option.
    return fmt::format(R"sh(command -v mpicc && command -v mpirun || exit {}
echo "linktriage-uid $(id -u)"
mpirun --version 2>&1 || mpirun --allow-run-as-root --version 2>&1
exit 0
)sh",
                       mpi_status::noMpi);
}

std::string launchOnOneHost(const MpiLibrary& mpi)
{
    // A site's list of interfaces to exclude clashes with our list to include, even where it is empty.
    const std::string withoutSiteSettings =
        "env -u OMPI_MCA_btl_tcp_if_exclude -u OMPI_MCA_oob_tcp_if_exclude "
        "OMPI_MCA_mca_base_param_files=none ";
    return (mpi.openMpi ? withoutSiteSettings : "") + mpirunWith(mpi.optionsOnOneHost()) + " -n 2 ./check";
}

std::string launchAcrossLink(const MpiLibrary& mpi, const std::string& peer)
{
    return launchOnBoth(mpi, peer, "\"$PWD/check\"", "\"$PWD/check\"");
}

std::string oneHostScript(const MpiLibrary& mpi)
{
    // In the background, so that a signal needn't wait for mpirun before the folder is removed.
    return compileScript() + launchOnOneHost(mpi) + " &\nwait $!\n";
}

std::string acrossLinkScript(const MpiLibrary& mpi, const std::string& peer)
{
    return fmt::format("{}peer={}\n{}[ -n \"$there\" ] || exit {}\n{} 4>&- 5<&- &\nwait $!\n",
                       compileScript(), peer, withoutContinuations(copyToPeerScript),
                       mpi_status::peerOutOfReach,
                       launchOnBoth(mpi, peer, "\"$dir/check\"", "\"$there/check\""));
}

std::optional<std::string> plainHostName(std::string_view peer)
{
    peer.remove_prefix(userPrefixOf(peer).size());
    const auto plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' ||
               c == '-' || c == '_';
    };
    if (peer.empty() || peer.front() == '-' || !std::all_of(peer.begin(), peer.end(), plain))
        return std::nullopt;
    return std::string(peer);
}

} // namespace lt
