#include "rack/probe_files.h"

#include "base/files.h"
#include "base/i18n.h"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <elf.h>
#include <optional>

namespace lt {
namespace {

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

} // namespace

Result<ProbeImage> loadProbe(const std::filesystem::path& path)
{
    auto bytes = readFile(path);
    if (!bytes)
        return failure(bytes.error().cause, i18n("Build or install LinkTriage again."));
    const auto machine = machineOf(*bytes);
    if (!machine)
        return failure(i18n("%1 is not a 64-bit Linux program.", path.string()),
                       i18n("Build or install LinkTriage again."));
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes->data()), bytes->size(), digest.data());
    return ProbeImage{path, *machine, std::move(*bytes), fmt::format("{:02x}", fmt::join(digest, ""))};
}

std::vector<ProbeImage> findProbes()
{
    std::error_code ignored;
    const auto programFolder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    const auto libexec = programFolder.parent_path() / "libexec/linktriage";
    std::vector<std::filesystem::path> folders(
        std::filesystem::directory_iterator(libexec / "probes", ignored),
        std::filesystem::directory_iterator());
    std::sort(folders.begin(), folders.end());
    folders.insert(folders.end(), {programFolder, libexec});

    std::vector<ProbeImage> probes;
    for (const auto& folder : folders) {
        auto probe = loadProbe(folder / "linktriage-probe");
        if (probe && std::ranges::find(probes, probe->machine, &ProbeImage::machine) == probes.end())
            probes.push_back(std::move(*probe));
    }
    return probes;
}

} // namespace lt
