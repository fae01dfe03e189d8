#include "probe/capture.h"

#include "base/text.h"

#include <infiniband/mad.h>

#include <algorithm>
#include <cstdio>
#include <set>

namespace lt::probe {
namespace {

namespace fs = std::filesystem;

std::string hexOf(unsigned value, int digits)
{
    std::array<char, 9> text{};
    std::snprintf(text.data(), text.size(), "%0*x", digits, value);
    return text.data();
}

/// Keeps the kind of address, by which a GID is chosen.
std::string anonymousGid(const protocol::Gid& gid)
{
    const std::string own = hexOf(static_cast<unsigned>(gid.index) + 1, 2);
    if (gid.address.starts_with("0000:"))
        return "0000:0000:0000:0000:0000:ffff:c000:02" + own;
    return (gid.address.starts_with("fe80:") ? "fe80:0000" : "2001:0db8") +
           std::string(":0000:0000:0000:0000:0000:00") + own;
}

class SysfsCopy {
public:
    explicit SysfsCopy(fs::path root) : m_root(std::move(root)) {}

    /// Only the watched port comes with its counters.
    std::vector<RawFile> files(const SysfsPort* watched)
    {
        const fs::path devices = m_root / "class/infiniband";
        for (const std::string& name : entriesOf(devices))
            addDevice(devices / name);
        for (const std::string& name : m_interfaces)
            add(m_root / "class/net" / name,
                {"speed", "carrier", "carrier_down_count", "ifindex", "operstate", "mtu", "phys_port_name",
                 "parent", "bonding/slaves", "master/bonding/slaves"});
        if (watched)
            for (const fs::path& folder :
                 {watched->directory / "counters", watched->directory / "hw_counters",
                  watched->netdev.empty() ? fs::path() : watched->netdev / "statistics"})
                add(folder, entriesOf(folder));
        return std::move(m_files);
    }

private:
    void addDevice(const fs::path& device)
    {
        add(device, {"node_guid", "sys_image_guid", "node_type", "board_id", "hca_type", "hw_rev", "fw_ver",
                     "device/vendor", "device/device", "device/uevent", "device/physfn/vendor"});
        for (const std::string& name : entriesOf(device / "device/net")) {
            add(device / "device/net" / name, {"dev_port"});
            m_interfaces.insert(name);
        }
        for (const std::string& number : entriesOf(device / "ports"))
            addPort(device / "ports" / number);
    }

    void addPort(const fs::path& folder)
    {
        add(folder,
            {"state", "phys_state", "rate", "lid", "sm_lid", "cap_mask", "link_layer", "gid_attrs/ndevs/0"});
        const bool ethernet = textAt(folder / "link_layer") == "Ethernet";
        const SysfsPort port{.fabric = ethernet ? Fabric::Ethernet : Fabric::InfiniBand, .directory = folder};
        for (const protocol::Gid& gid : port.gids()) {
            const std::string index = std::to_string(gid.index);
            keep(folder / "gids" / index, ethernet ? anonymousGid(gid) : gid.address);
            add(folder, {"gid_attrs/types/" + index});
        }
        for (std::size_t index = port.partitionKeys().size(); index-- > 0;)
            add(folder, {"pkeys/" + std::to_string(index)});
        if (const std::string upper = textAt(folder / "gid_attrs/ndevs/0"); !upper.empty()) {
            const std::string members = textAt(m_root / "class/net" / upper / "bonding/slaves");
            m_interfaces.insert(upper);
            for (const std::string_view member : piecesOf(members, " "))
                m_interfaces.emplace(member);
        }
    }

    void add(const fs::path& folder, const std::vector<std::string>& names)
    {
        for (const std::string& name : names)
            if (const std::string text = textAt(folder / name); !text.empty())
                keep(folder / name, text);
    }

    void keep(const fs::path& file, std::string_view text)
    {
        constexpr std::size_t longestFile = 1000;
        const auto lines = piecesOf(text.substr(0, longestFile), "\n");
        m_files.push_back({file.lexically_relative(m_root), {lines.begin(), lines.end()}});
    }

    fs::path m_root;
    std::set<std::string> m_interfaces;
    std::vector<RawFile> m_files;
};

RawDatagram rawDatagramOf(const Get& get, const Arrival& arrival)
{
    RawDatagram raw{.query = queryText(get), .refused = !arrival.bytes};
    AttributeBytes bytes = arrival.bytes.value_or(AttributeBytes());
    if (get == descriptionGet(get.route)) {
        raw.description = descriptionIn(bytes);
        return raw;
    }
    if (get.agent == Agent::Subnet) {
        // What follows the attribute is the datagram's route.
        std::fill(bytes.begin() + IB_SMP_DATA_SIZE, bytes.end(), 0);
        if (get.attribute == IB_ATTR_PORT_INFO)
            mad_set_field64(bytes.data(), 0, IB_PORT_MKEY_F, 0);
    }
    for (const std::uint8_t byte : bytes)
        raw.data += hexOf(byte, 2);
    while (raw.data.ends_with("00"))
        raw.data.resize(raw.data.size() - 2);
    return raw;
}

} // namespace

std::string queryText(const Get& get)
{
    std::string text = std::string(nameOf(get.agent)) + " 0x" + hexOf(get.attribute, 2);
    text += get.route.lid != 0 ? " at LID " + std::to_string(get.route.lid) : " by 0";
    for (const int hop : get.route.hops)
        text += "," + std::to_string(hop);
    text += (get.bySwitchPort || get.agent != Agent::Vendor ? " port " : " chip port ") +
            std::to_string(get.port);
    if (get.agent == Agent::Vendor)
        text += " register 0x" + hexOf(get.page.id, 4) + " page 0x" + hexOf(get.page.page, 2);
    return text;
}

void capture(const fs::path& sysRoot, const LocalPort* watched, const Send& send)
{
    RawReplies all{SysfsCopy(sysRoot).files(watched ? &watched->sysfs() : nullptr)};
    if (watched && watched->management())
        for (const auto& [get, arrival] : watched->management()->datagrams().answers())
            all.datagrams.push_back(rawDatagramOf(get, arrival));

    // In pieces that fit the protocol's longest list.
    constexpr std::ptrdiff_t piece = 200;
    const auto takeFrom = [&](auto& list) {
        const auto end = list.begin() + std::min(piece, std::ssize(list));
        std::vector taken(list.begin(), end);
        list.erase(list.begin(), end);
        return taken;
    };
    for (bool finished = false; !finished;) {
        RawReplies some{takeFrom(all.files), takeFrom(all.datagrams)};
        finished = all.files.empty() && all.datagrams.empty();
        send(protocol::Captured{std::move(some), finished});
    }
}

} // namespace lt::probe
