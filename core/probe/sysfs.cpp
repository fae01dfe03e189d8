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

/// From "0002:c903:00c2:0000".
std::string guidAt(const fs::path& file)
{
    std::string digits = textAt(file);
    std::erase(digits, ':');
    const bool known = digits.size() == 16 && numberIn<std::uint64_t>(digits, 16).value_or(0) != 0;
    return known ? "0x" + digits : "";
}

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

std::optional<Fabric> fabricOf(const std::string& device, const fs::path& port)
{
    // Omni-Path calls its link layer InfiniBand.
    if (device.starts_with("hfi1") || textAt(port / "../../device/uevent").starts_with("DRIVER=hfi1"))
        return Fabric::OmniPath;
    const auto layer = textAt(port / "link_layer");
    if (layer == "Ethernet")
        return Fabric::Ethernet;
    if (layer == "InfiniBand" || layer.empty())
        return Fabric::InfiniBand;
    return std::nullopt;
}

bool isVirtualFunction(const fs::path& pci)
{
    // A guest has no physfn link, but ConnectX functions have device ids of their own.
    constexpr std::array<std::uint64_t, 7> connectX{0x1004, 0x1014, 0x1016, 0x1018, 0x101a, 0x101c, 0x101e};
    const auto id = numberAt(pci / "device").value_or(0);
    return !entriesOf(pci / "physfn").empty() ||
           (numberAt(pci / "vendor") == 0x15b3 && std::count(connectX.begin(), connectX.end(), id) > 0);
}

/// The adapter's own interface where it has one, since a GID may name a bond or a VLAN.
fs::path netdevOf(const fs::path& sysRoot, const fs::path& device, int port)
{
    for (const auto& name : entriesOf(device / "device/net"))
        if (numberAt(device / "device/net" / name / "dev_port") == port - 1)
            return sysRoot / "class/net" / name;
    const auto name = textAt(device / "ports" / std::to_string(port) / "gid_attrs/ndevs/0");
    return name.empty() ? fs::path() : sysRoot / "class/net" / name;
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

std::vector<SysfsPort> findPorts(const fs::path& sysRoot)
{
    std::vector<SysfsPort> ports;
    for (const auto& name : entriesOf(sysRoot / "class/infiniband")) {
        const auto device = sysRoot / "class/infiniband" / name;
        for (const auto& entry : entriesOf(device / "ports")) {
            const auto number = decimalOrHexIn<std::uint64_t>(entry).value_or(0);
            const auto fabric = fabricOf(name, device / "ports" / entry);
            if (number < 1 || number > 255 || !fabric)
                continue;
            SysfsPort& port = ports.emplace_back();
            port.endpoint.device = name;
            port.endpoint.port = static_cast<int>(number);
            port.endpoint.guid = guidAt(device / "node_guid");
            // It names the model, but is not the number on its label.
            if (const auto board = textAt(device / "board_id"); !board.empty())
                port.endpoint.identity.partNumber = board + " (board id)";
            port.endpoint.identity.revision = textAt(device / "hw_rev");
            port.endpoint.identity.firmware = textAt(device / "fw_ver");
            port.fabric = *fabric;
            port.virtualFunction = isVirtualFunction(device / "device");
            port.directory = device / "ports" / entry;
            const auto netdev = netdevOf(sysRoot, device, port.endpoint.port);
            port.interface = netdev.filename();
            if (port.fabric == Fabric::Ethernet)
                port.netdev = netdev;
        }
    }
    return ports;
}

} // namespace lt::probe
