#include "probe/fec_netlink.h"

#include "base/files.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <linux/genetlink.h>
#include <map>
#include <sys/socket.h>
#include <vector>

namespace lt::probe {
namespace {

// As in linux/ethtool_netlink.h, which the old systems that the probe is built for lack.
enum : std::uint8_t { FecGet = 29 };
enum : std::uint16_t { FecHeader = 1, FecActive = 4, FecStatistics = 5 };
enum : std::uint16_t { HeaderName = 2, HeaderFlags = 3 };
enum : std::uint32_t { CompactBitsets = 1, WithStatistics = 4 };
enum : std::uint16_t { CorrectedBlocks = 2, UncorrectableBlocks = 3, CorrectedBits = 4, OneBin = 5 };
enum : std::uint16_t { BinLow = 2, BinCount = 4 };

using NetlinkBytes = std::span<const std::uint8_t>;
using NetlinkAttributes = std::multimap<std::uint16_t, NetlinkBytes>;

/// Zero where the bytes are too few.
template <class T>
T nativeIn(NetlinkBytes bytes)
{
    T value{};
    if (bytes.size() >= sizeof value)
        std::memcpy(&value, bytes.data(), sizeof value);
    return value;
}

NetlinkAttributes attributesIn(NetlinkBytes bytes)
{
    NetlinkAttributes attributes;
    for (auto header = nativeIn<nlattr>(bytes);
         header.nla_len >= sizeof header && header.nla_len <= bytes.size();
         header = nativeIn<nlattr>(bytes)) {
        attributes.emplace(header.nla_type & NLA_TYPE_MASK,
                           bytes.first(header.nla_len).subspan(sizeof header));
        bytes = bytes.subspan(std::min<std::size_t>(NLA_ALIGN(header.nla_len), bytes.size()));
    }
    return attributes;
}

NetlinkBytes valueOf(const NetlinkAttributes& attributes, std::uint16_t type)
{
    const auto found = attributes.find(type);
    return found == attributes.end() ? NetlinkBytes() : found->second;
}

tl::expected<NetlinkAttributes, int> attributesOfReply(NetlinkBytes reply)
{
    const auto header = nativeIn<nlmsghdr>(reply);
    if (header.nlmsg_len < NLMSG_HDRLEN + GENL_HDRLEN || header.nlmsg_len > reply.size())
        return tl::unexpected(EBADMSG);
    if (header.nlmsg_type == NLMSG_ERROR)
        return tl::unexpected(-nativeIn<int>(reply.subspan(NLMSG_HDRLEN)));
    return attributesIn(reply.first(header.nlmsg_len).subspan(NLMSG_HDRLEN + GENL_HDRLEN));
}

template <class T>
std::string nativeBytesOf(const T& value)
{
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string netlinkAttribute(std::uint16_t type, const std::string& value)
{
    std::string bytes =
        nativeBytesOf(nlattr{static_cast<std::uint16_t>(sizeof(nlattr) + value.size()), type}) + value;
    bytes.resize(NLA_ALIGN(bytes.size()));
    return bytes;
}

/// The kernel has answered by the time that send returns. Empty where it hasn't.
std::vector<std::uint8_t> askKernel(std::uint16_t family, std::uint8_t command, const std::string& attributes)
{
    const std::string body = nativeBytesOf(genlmsghdr{command, 1}) + attributes;
    const std::string request = nativeBytesOf(nlmsghdr{static_cast<std::uint32_t>(NLMSG_HDRLEN + body.size()),
                                                       family, NLM_F_REQUEST}) +
                                body;
    const Descriptor kernel(::socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_GENERIC));
    std::vector<std::uint8_t> reply(16384);
    const auto got = ::send(kernel.get(), request.data(), request.size(), 0) < 0
                         ? 0
                         : ::recv(kernel.get(), reply.data(), reply.size(), 0);
    reply.resize(got < 0 ? 0 : got);
    return reply;
}

std::uint16_t ethtoolFamily()
{
    const auto reply = askKernel(GENL_ID_CTRL, CTRL_CMD_GETFAMILY,
                                 netlinkAttribute(CTRL_ATTR_FAMILY_NAME, std::string("ethtool") + '\0'));
    return nativeIn<std::uint16_t>(
        valueOf(attributesOfReply(reply).value_or(NetlinkAttributes()), CTRL_ATTR_FAMILY_ID));
}

std::string fecModeOfLinkMode(std::uint32_t bit)
{
    return bit == 49 ? "off" : bit == 50 ? "rs" : bit == 51 ? "baser" : bit == 74 ? "llrs" : "";
}

} // namespace

tl::expected<FecReport, int> fecReportIn(std::span<const std::uint8_t> reply)
{
    const auto attributes = attributesOfReply(reply);
    if (!attributes)
        return tl::unexpected(attributes.error());
    FecReport report{fecModeOfLinkMode(nativeIn<std::uint32_t>(valueOf(*attributes, FecActive)))};
    const auto statistics = attributesIn(valueOf(*attributes, FecStatistics));

    // Each is an array of the total and then the lanes. It is empty where the driver doesn't count.
    const auto add = [&](std::string_view name, std::uint16_t type, std::size_t index) {
        if (const NetlinkBytes values = valueOf(statistics, type); values.size() >= 8 * (index + 1))
            report.counters.emplace(name, Reading{nativeIn<std::uint64_t>(values.subspan(8 * index))});
    };
    add(counter::correctedBlocks, CorrectedBlocks, 0);
    add(counter::uncorrectableBlocks, UncorrectableBlocks, 0);
    add(counter::correctedBits, CorrectedBits, 0);
    for (std::size_t lane = 0; lane < counter::lanes.size(); ++lane)
        add(counter::lanes[lane], CorrectedBits, 1 + lane);

    for (const auto& [type, nested] : statistics) {
        const auto bin = type == OneBin ? attributesIn(nested) : NetlinkAttributes();
        const auto low = nativeIn<std::uint32_t>(valueOf(bin, BinLow));
        // The kernel sends a small count in four bytes.
        if (const NetlinkBytes count = valueOf(bin, BinCount);
            !count.empty() && low < counter::fecBins.size())
            report.counters.emplace(
                counter::fecBins[low],
                Reading{count.size() < 8 ? nativeIn<std::uint32_t>(count) : nativeIn<std::uint64_t>(count)});
    }
    return report;
}

tl::expected<FecReport, int> askForFec(const std::string& interface)
{
    static const std::uint16_t family = ethtoolFamily();
    if (family == 0)
        return tl::unexpected(ENOSYS);
    const std::string header =
        netlinkAttribute(HeaderName, interface + '\0') +
        netlinkAttribute(HeaderFlags, nativeBytesOf<std::uint32_t>(CompactBitsets | WithStatistics));
    return fecReportIn(askKernel(family, FecGet, netlinkAttribute(FecHeader | NLA_F_NESTED, header)));
}

} // namespace lt::probe
