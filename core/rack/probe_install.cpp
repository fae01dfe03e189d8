#include "rack/probe_install.h"

#include "base/text.h"
#include "rack/node_rack.h"
#include "ssh/quote.h"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <cstring>
#include <elf.h>

namespace lt {
namespace {

constexpr Seconds installPatience(180);

// The scripts take the hash as $1 and the machine as $2. Each is one line without "!", so that it also
// gets through a login shell of the csh family.
constexpr std::string_view placeScript = R"(top="${XDG_CACHE_HOME:-$HOME/.cache}/linktriage"; )"
                                         R"(dir="$top/$1"; probe="$dir/linktriage-probe"; )";

constexpr std::string_view checksScript =
    R"sh(sound() { [ -f "$2" ] && [ "$(sha256sum <"$2")" = "$1  -" ]; }; )sh"
    R"(private() { [ -O "$top" ] && [ -O "$dir" ] && chmod 700 "$top" "$dir"; }; )";

enum Outcome { Ready = 0, Absent = 80, WrongMachine, NotExecutable, Unwritable, Damaged, NoChecksum };

constexpr std::string_view inspectScript =
    R"sh(machine=$(uname -m); [ "$machine" = "$2" ] || { echo "$machine" >&2; exit 81; }; )sh"
    R"sh(command -v sha256sum >/dev/null || exit 85; )sh"
    R"sh(private && sound "$1" "$probe" && [ -x "$probe" ] || exit 80)sh";

// Nodes that share a home may do this at once, so each writes a file of its own and renames it.
constexpr std::string_view uploadScript =
    R"sh(umask 077; mkdir -p "$dir" || exit 83; private || { echo "$top belongs to another user" >&2; exit 83; }; )sh"
    R"sh(draft=$(mktemp "$dir/draft.XXXXXX") || exit 83; trap "rm -f \"\$draft\"" EXIT; )sh"
    R"sh(cat >"$draft" || exit 83; sound "$1" "$draft" || exit 84; )sh"
    R"sh(chmod 700 "$draft" && mv -f "$draft" "$probe" || exit 83; )sh"
    R"sh([ -x "$probe" ] || { echo "$top" >&2; exit 82; })sh";

std::string commandOf(std::string_view script, const ProbeImage& image)
{
    return fmt::format("exec sh -c {} sh {} {}",
                       ssh::shellQuote(fmt::format("{}{}{}", placeScript, checksScript, script)),
                       ssh::shellQuote(image.sha256), ssh::shellQuote(image.machine));
}

std::optional<std::string> machineOf(const std::string& program)
{
    Elf64_Ehdr header{};
    if (program.size() < sizeof header || !program.starts_with(ELFMAG))
        return std::nullopt;
    std::memcpy(&header, program.data(), sizeof header);
    switch (header.e_machine) {
    case EM_X86_64:
        return "x86_64";
    case EM_AARCH64:
        return "aarch64";
    case EM_PPC64:
        return "ppc64le";
    case EM_RISCV:
        return "riscv64";
    default:
        return std::nullopt;
    }
}

Problem installProblem(const std::string& host, const ProbeImage& image, const ssh::CommandResult& result)
{
    const auto said = lastComplaint(result.err);
    const auto* elsewhere = "Set XDG_CACHE_HOME, for SSH logins there, to a folder where this user can keep "
                            "and run a program.";
    switch (result.status) {
    case WrongMachine:
        return {fmt::format("{}: the node is {}, but the probe is built for {}.", host, said, image.machine),
                fmt::format("Build linktriage-probe on {} and put it in place of this one.", said)};
    case NotExecutable:
        return {fmt::format("{}: programs can't run from {}, which seems to be mounted noexec.", host, said),
                elsewhere};
    case Unwritable:
        return {fmt::format("{}: can't store the probe: {}.", host, said), elsewhere};
    case Damaged:
        return {host + ": the probe arrived damaged.",
                "Check that the login's start-up files don't read standard input, and try again."};
    case NoChecksum:
        return {host + ": the probe can't be checked, since the node has no sha256sum.",
                "Install coreutils there."};
    default:
        return {fmt::format("{}: the login doesn't run commands (status {}{}{}).", host, result.status,
                            said.empty() ? "" : ": ", said),
                "Use an account with an ordinary shell."};
    }
}

} // namespace

Result<std::filesystem::path> findProbe()
{
    std::error_code ignored;
    const auto folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    const auto installed = folder.parent_path() / "libexec/linktriage";
    for (const auto& place : {folder, installed})
        if (std::filesystem::is_regular_file(place / "linktriage-probe", ignored))
            return place / "linktriage-probe";
    return failure(
        fmt::format("linktriage-probe is in neither {} nor {}.", folder.string(), installed.string()),
        "Build or install LinkTriage again.");
}

Result<ProbeImage> loadProbe(const std::filesystem::path& path)
{
    auto bytes = readFile(path);
    if (!bytes)
        return failure(bytes.error().cause, "Build or install LinkTriage again.");
    const auto machine = machineOf(*bytes);
    if (!machine)
        return failure(path.string() + " is not a 64-bit Linux program.",
                       "Build or install LinkTriage again.");
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes->data()), bytes->size(), digest.data());
    return ProbeImage{std::move(*bytes), fmt::format("{:02x}", fmt::join(digest, "")), *machine};
}

Result<std::string> installProbe(ssh::Session& session, const std::string& host, const ProbeImage& image,
                                 const std::function<void()>& onUpload)
{
    auto result = session.run(commandOf(inspectScript, image), {}, installPatience);
    if (result && result->status == Absent) {
        onUpload();
        result = session.run(commandOf(uploadScript, image), image.bytes, installPatience);
    }
    if (!result)
        return failure(result.error());
    if (result->status != Ready)
        return failure(installProblem(host, image, *result));
    return commandOf(R"(exec "$probe")", image);
}

std::string lastComplaint(std::string_view errors)
{
    errors = trimmed(errors);
    errors.remove_prefix(errors.rfind('\n') + 1);
    if (errors.ends_with('.'))
        errors.remove_suffix(1);
    return printable(errors.substr(0, 300));
}

} // namespace lt
