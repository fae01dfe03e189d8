#include "probe/sysfs.h"

#include "base/files.h"
#include "base/numbers.h"
#include "base/text.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <dirent.h>
#include <memory>

namespace lt::probe {
namespace {

namespace fs = std::filesystem;

/// From "100 Gb/sec (4X EDR)".
std::optional<LinkRate> laneRateAt(const fs::path& file)
{
    double gigabits = 0;
    int lanes = 0;
    if (std::sscanf(textAt(file).c_str(), "%6lf Gb/sec (%2dX", &gigabits, &lanes) != 2 || lanes < 1 ||
        lanes > 12 || !(gigabits >= 1 && gigabits <= 10'000))
        return std::nullopt;
    return LinkRate{lanes, static_cast<int>(std::lround(gigabits * 1000 / lanes))};
}

/// The RDMA device's own rate is a guess on Ethernet, and the lanes aren't told.
std::optional<LinkRate> ethernetRate(const fs::path& netdev)
{
    const auto megabits = netdev.empty() ? 0 : numberAt(netdev / "speed").value_or(0);
    if (megabits == 0 || megabits > 10'000'000)
        return std::nullopt;
    return LinkRate{1, static_cast<int>(megabits)};
}

int unicastLidAt(const fs::path& file)
{
    const auto lid = numberAt(file).value_or(0);
    return lid <= 0xBFFF ? static_cast<int>(lid) : 0;
}

} // namespace

std::string textAt(const fs::path& file)
{
    return std::string(trimmed(readFile(file).value_or("")));
}

std::optional<std::uint64_t> numberAt(const fs::path& file)
{
    return decimalOrHexIn<std::uint64_t>(textAt(file));
}

std::vector<std::string> entriesOf(const fs::path& directory)
{
    std::vector<std::string> entries;
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(directory.c_str()), ::closedir);
    while (const dirent* entry = stream ? ::readdir(stream.get()) : nullptr)
        if (entry->d_name[0] != '.')
            entries.emplace_back(entry->d_name);
    std::sort(entries.begin(), entries.end());
    return entries;
}

LinkState SysfsPort::link() const
{
    const auto state = textAt(directory / "state");
    if (state.empty())
        return {};
    // A bond's RDMA port is active while any member is.
    if (bonded)
        return numberAt(netdev / "carrier") == 1 ? LinkState{PortState::Active, ethernetRate(netdev)}
                                                 : LinkState{PortState::Down};
    if (state.starts_with("1:")) {
        const auto physical = textAt(directory / "phys_state");
        const bool signal =
            fabric != Fabric::Ethernet && (physical.starts_with("4:") || physical.starts_with("5:"));
        return {signal ? PortState::Training : PortState::Down};
    }
    return {state.starts_with("4:") ? PortState::Active : PortState::Training,
            fabric == Fabric::Ethernet ? ethernetRate(netdev) : laneRateAt(directory / "rate")};
}

std::optional<int> SysfsPort::lid() const
{
    const int lid = unicastLidAt(directory / "lid");
    return lid == 0 ? std::nullopt : std::optional(lid);
}

int SysfsPort::managerLid() const
{
    return unicastLidAt(directory / "sm_lid");
}

std::vector<protocol::Gid> SysfsPort::gids() const
{
    // The kernel fills the table from the front, so a long gap is its end.
    constexpr int longestGap = 16;
    const int tableSize = fabric == Fabric::Ethernet ? 256 : 1;
    std::vector<protocol::Gid> found;
    for (int index = 0, gap = 0; index < tableSize && gap < longestGap; ++index, ++gap) {
        const auto name = std::to_string(index);
        const auto address = textAt(directory / "gids" / name);
        // Older kernels show an empty entry as the bare link-local prefix.
        if (!protocol::parseGid(address) || address.ends_with(":0000:0000:0000:0000"))
            continue;
        found.push_back({index, address, textAt(directory / "gid_attrs/types" / name) == "RoCE v2"});
        gap = 0;
    }
    return found;
}

protocol::PartitionKeys SysfsPort::partitionKeys() const
{
    // Subnet managers fill the table from the front.
    constexpr std::size_t longestGap = 8;
    constexpr std::size_t longestTable = 128;
    protocol::PartitionKeys keys;
    for (std::size_t index = 0;
         fabric != Fabric::Ethernet && index < std::min(keys.size() + longestGap, longestTable); ++index) {
        if (const auto key = numberAt(directory / "pkeys" / std::to_string(index)).value_or(0) & 0xFFFF;
            (key & 0x7FFF) != 0) {
            keys.resize(index);
            keys.push_back(static_cast<int>(key));
        }
    }
    return keys;
}

} // namespace lt::probe
