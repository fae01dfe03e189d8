#include "probe/port_finder.h"

#include "base/files.h"
#include "base/numbers.h"
#include "base/text.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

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

bool isVirtualFunction(const fs::path& pci)
{
    // A guest has no physfn link, but ConnectX functions have device ids of their own.
    constexpr std::array<std::uint64_t, 7> connectX{0x1004, 0x1014, 0x1016, 0x1018, 0x101a, 0x101c, 0x101e};
    const auto id = numberAt(pci / "device").value_or(0);
    return !entriesOf(pci / "physfn").empty() ||
           (numberAt(pci / "vendor") == 0x15b3 && std::count(connectX.begin(), connectX.end(), id) > 0);
}

std::string ueventValue(const fs::path& pci, std::string_view key)
{
    const std::string uevent = textAt(pci / "uevent");
    for (const std::string_view line : piecesOf(uevent, "\n"))
        if (const auto [name, value] = splitAt(line, '='); name == key)
            return std::string(value);
    return {};
}

std::optional<Fabric> fabricOf(const fs::path& device, const fs::path& port)
{
    // Omni-Path calls its link layer InfiniBand.
    if (device.filename().string().starts_with("hfi1") || ueventValue(device / "device", "DRIVER") == "hfi1")
        return Fabric::OmniPath;
    const auto layer = textAt(port / "link_layer");
    if (layer == "Ethernet")
        return Fabric::Ethernet;
    if (layer == "InfiniBand" || layer.empty())
        return Fabric::InfiniBand;
    return std::nullopt;
}

/// The chip's PCI address, which its functions share; or else the device's own name.
std::string chipOf(const fs::path& device)
{
    const std::string function = ueventValue(device / "device", "PCI_SLOT_NAME");
    return function.empty() ? device.filename().string() : function.substr(0, function.rfind('.'));
}

/// An HGX board reaches its NVLink switches through ConnectX chips without a socket. Only root can read this,
/// which takes firmware a while.
bool managesNvlink(const fs::path& device)
{
    static std::map<std::pair<fs::path, std::string>, bool> known;
    const auto [entry, fresh] = known.try_emplace({device, textAt(device / "node_guid")});
    if (fresh)
        entry->second = readFile(device / "device/vpd").value_or("").find("SMDL=SW_MNG") != std::string::npos;
    return entry->second;
}

/// In switchdev mode, an interface stands for each virtual function: "pf0vf1", "c1pf0sf8".
bool isRepresentor(const fs::path& netdev)
{
    return textAt(netdev / "phys_port_name").find("pf") != std::string::npos;
}

std::vector<std::string> lowerInterfaces(const fs::path& netdev)
{
    constexpr std::string_view lower = "lower_";
    std::vector<std::string> names;
    for (const std::string& entry : entriesOf(netdev))
        if (entry.starts_with(lower))
            names.push_back(entry.substr(lower.size()));
    return names;
}

/// The one that the port's first GID names, which may be a bond or a VLAN.
std::string interfaceOfGid(const fs::path& port)
{
    return textAt(port / "gid_attrs/ndevs/0");
}

/// The interface with the port's cable, or failing that any that it has.
std::string interfaceOf(const fs::path& nets, const fs::path& device, int port)
{
    std::string named = interfaceOfGid(device / "ports" / std::to_string(port));
    const auto own = entriesOf(device / "device/net");
    if (std::ranges::count(own, named) > 0)
        return named;
    const auto isNamedByAPort = [&](const std::string& name) {
        return std::ranges::any_of(entriesOf(device / "ports"), [&](const std::string& other) {
            return interfaceOfGid(device / "ports" / other) == name;
        });
    };
    for (const std::string& name : own)
        if (numberAt(device / "device/net" / name / "dev_port") == port - 1 && !isRepresentor(nets / name) &&
            textAt(nets / name / "parent").empty() && !isNamedByAPort(name))
            return name;
    return named;
}

SysfsPort portOf(const fs::path& nets, const fs::path& device, int number, Fabric fabric)
{
    SysfsPort port{
        .endpoint = {.device = device.filename(), .port = number, .guid = guidAt(device / "node_guid")},
        .fabric = fabric,
        .virtualFunction = isVirtualFunction(device / "device"),
        .directory = device / "ports" / std::to_string(number),
        .interface = interfaceOf(nets, device, number),
        .rdmaPort = {device.filename(), number},
        .iwarp = textAt(device / "node_type").ends_with("RNIC")};
    // It names the model, but is not the number on its label.
    if (const auto board = textAt(device / "board_id"); !board.empty())
        port.endpoint.identity.partNumber = board + " (board id)";
    port.endpoint.identity.revision = textAt(device / "hw_rev");
    port.endpoint.identity.firmware = textAt(device / "fw_ver");
    constexpr std::uint64_t subnetManagementDisabled = 0x400;
    if (fabric == Fabric::InfiniBand)
        port.lacksSubnetQueries =
            (numberAt(port.directory / "cap_mask").value_or(0) & subnetManagementDisabled) != 0;
    if (fabric == Fabric::Ethernet && !port.interface.empty())
        port.netdev = nets / port.interface;
    return port;
}

std::string portGuidOf(const SysfsPort& port)
{
    const auto gids = port.fabric == Fabric::InfiniBand ? port.gids() : std::vector<protocol::Gid>();
    return gids.empty() ? "" : gids.front().address.substr(gids.front().address.size() / 2);
}

/// A link of several planes is one port for data, and a second device with a port for each plane's subnet
/// queries. They share the port's GUID.
void joinPlanes(std::vector<SysfsPort>& ports)
{
    std::set<std::string> joined;
    for (SysfsPort& port : ports) {
        const std::string guid = port.lacksSubnetQueries ? portGuidOf(port) : "";
        for (const SysfsPort& other : ports)
            if (!guid.empty() && !other.lacksSubnetQueries && portGuidOf(other) == guid)
                port.planesDevice = other.rdmaPort.device;
        if (!port.planesDevice.empty()) {
            joined.insert(port.planesDevice);
            port.planes = static_cast<int>(std::ranges::count_if(
                ports, [&](const SysfsPort& each) { return each.rdmaPort.device == port.planesDevice; }));
        }
    }
    std::erase_if(ports, [&](const SysfsPort& port) { return joined.contains(port.rdmaPort.device); });
}

/// The members of the bond that the port's interface is in, or is itself.
std::vector<std::string> bondMembersOf(const SysfsPort& port)
{
    const fs::path nets = port.netdev.parent_path();
    for (const fs::path& bond : {port.netdev / "master", nets / interfaceOfGid(port.directory)})
        if (const std::string slaves = textAt(bond / "bonding/slaves"); !slaves.empty()) {
            const auto names = piecesOf(slaves, " ");
            return {names.begin(), names.end()};
        }
    return lowerInterfaces(nets / interfaceOfGid(port.directory));
}

/// An adapter that bonds its ports itself has one RDMA port for all their cables.
void splitBonds(std::vector<SysfsPort>& ports)
{
    const std::vector<SysfsPort> found = std::exchange(ports, {});
    for (const SysfsPort& port : found) {
        auto members = port.netdev.empty() ? std::vector<std::string>() : bondMembersOf(port);
        const auto own = std::ranges::find(members, port.interface);
        if (own != members.end())
            std::rotate(members.begin(), own, own + 1);
        std::erase_if(members, [&](const std::string& name) {
            return name != port.interface && std::ranges::count(found, name, &SysfsPort::interface) > 0;
        });
        if (members.size() < 2) {
            ports.push_back(port);
            continue;
        }
        for (const std::string& name : members) {
            SysfsPort& member = ports.emplace_back(port);
            member.bonded = true;
            member.interface = name;
            member.netdev = port.netdev.parent_path() / name;
            if (name == members.front())
                member.endpoint.label = name;
            else
                member.endpoint = {.device = name, .port = 1, .identity = port.endpoint.identity};
        }
    }
}

} // namespace

FoundPorts findPorts(const fs::path& sysRoot)
{
    const fs::path devices = sysRoot / "class/infiniband";
    const fs::path nets = sysRoot / "class/net";
    const auto names = entriesOf(devices);
    std::set<std::string> bridges;
    for (const std::string& name : names)
        if (managesNvlink(devices / name))
            bridges.insert(chipOf(devices / name));

    FoundPorts found;
    for (const std::string& name : names) {
        const fs::path device = devices / name;
        if (!bridges.empty() && bridges.contains(chipOf(device))) {
            found.leftOut.push_back(name + " manages the node's NVLink switches, and has no cable.");
            continue;
        }
        const auto entries = entriesOf(device / "ports");
        for (const std::string& entry : entries) {
            const int number = numberWithin(entry, 1, 255).value_or(0);
            const auto fabric = fabricOf(device, device / "ports" / entry);
            if (!fabric && entry == entries.front())
                found.leftOut.push_back(name + " is not supported: it is neither InfiniBand, Omni-Path nor "
                                               "Ethernet. Amazon's EFA is such a device.");
            if (number == 0 || !fabric)
                continue;
            SysfsPort port = portOf(nets, device, number, *fabric);
            // In switchdev mode, the device has a port for each virtual function too.
            const bool standsIn = *fabric == Fabric::Ethernet && entries.size() > 1 &&
                                  (port.netdev.empty() || isRepresentor(port.netdev));
            if (!standsIn)
                found.ports.push_back(std::move(port));
        }
    }
    joinPlanes(found.ports);
    splitBonds(found.ports);
    return found;
}

} // namespace lt::probe
