// Myrinet's mx_counters, mx_info and gm_board_info. gm_counters prints plain names and values.

#include "base/text.h"
#include "formats/rules.h"
#include "formats/values.h"

namespace lt::formats {
namespace {

bool readMxCounter(Cursor& in, Collector& out)
{
    const auto label = in.taken();
    const int number = in.take(" (Port %u)") ? smallNumber(in[0], 7).value_or(0) + 1 : 1;
    if (!in.take(":"))
        return false;
    const auto name = label.ends_with("CRC8")        ? "bad_crc8"
                      : label.ends_with("CRC32")     ? "bad_crc32"
                      : label.starts_with("Packets") ? "resent_packets"
                                                     : "unstripped_routes";
    readCounter(in, out, out.field(Tool::MxCounters, "", number, name), name, 32);
    return true;
}

/// MX counts packets by kind.
bool readMxTraffic(Cursor& in, Collector& out)
{
    const auto count = smallNumber(in[1], 7) ? wholeNumber(in[2]) : std::nullopt;
    if (!count)
        return false;
    const auto label = in.taken().substr(0, in.taken().find('('));
    auto& port = out.field(Tool::MxCounters, "", portNumber(in[1]) + 1, label);
    auto& sum =
        port.counters[label.starts_with("data_send") ? "port_xmit_packets" : "port_rcv_packets"].value;
    sum = sum.value_or(0) + *count;
    return true;
}

template <Tool tool>
bool readBoardHeading(Cursor& in, Collector& out)
{
    auto& board = out.openHeading(tool);
    board.endpoint = {.node = out.node(), .device = "board " + std::string(in[0])};
    board.endpoint.identity.vendor = "Myricom";
    if (tool == Tool::GmBoardInfo)
        out.open(tool);
    return true;
}

/// "Status: Running, P0: Link up, P1: Link down", which the board's identity follows.
bool readMxStatus(Cursor& in, Collector& out)
{
    std::vector<std::pair<int, std::string>> links;
    while (links.size() < 8 && in.take(" , P%u: %n %n"))
        links.emplace_back(smallNumber(in[0], 7).value_or(0) + 1, lowerCase(in[1]) + " " + lowerCase(in[2]));
    if (links.empty())
        return false;
    Identity identity{.vendor = "Myricom"};
    // Between the fields that matter stand a few that don't, such as the network and the MAC address.
    Cursor ahead = in;
    for (int words = 0; words < 30 && ahead.findWord() && !ahead.sees("Instance #") && !ahead.sees("Mapper:");
         ++words) {
        if (ahead.take("Product code:%w") || (ahead.take("Part number:%w") && identity.partNumber.empty()))
            identity.partNumber = knownText(ahead[0]);
        else if (ahead.take("Serial number:%w"))
            identity.serial = knownText(ahead[0]);
        else
            ahead.takeWord();
    }
    for (const auto& [number, state] : links) {
        auto& port = out.open(Tool::MxInfo);
        port.endpoint.port = number;
        port.endpoint.identity = identity;
        port.link.state = state == "link up"     ? PortState::Active
                          : state == "link down" ? PortState::Down
                                                 : PortState::Training;
        if (port.link.state == PortState::Training)
            port.physicalState = knownText(state);
    }
    return true;
}

template <std::string Identity::*part>
bool readGmIdentity(Cursor& in, Collector& out)
{
    auto* port = out.current(Tool::GmBoardInfo);
    if (port)
        port->endpoint.identity.*part = knownText(in[0]);
    return port != nullptr;
}

bool readGmNode(Cursor& in, Collector& out)
{
    auto* port = out.current(Tool::GmBoardInfo);
    if (port && port->endpoint.node.empty())
        port->endpoint.node = knownText(in[0]);
    return true;
}

} // namespace

Rules myrinetRules()
{
    static constexpr Rule rules[] = {
        {"Bad CRC8", readMxCounter},
        {"Bad CRC32", readMxCounter},
        {"Unstripped route", readMxCounter},
        {"Packets resent", readMxCounter},
        {"data_send_%n (Port %u): %u", readMxTraffic},
        {"data_recv_%n (Port %u): %u", readMxTraffic},
        {"Instance #%u:", readBoardHeading<Tool::MxInfo>},
        {"Status: %n", readMxStatus},
        {"Board number %u:", readBoardHeading<Tool::GmBoardInfo>},
        {"SN=%w", readGmIdentity<&Identity::serial>},
        {"PC=%w", readGmIdentity<&Identity::partNumber>},
        {"serial_number = %w", readGmIdentity<&Identity::serial>},
        {"product_code = %w", readGmIdentity<&Identity::partNumber>},
        {"This node is \"%w\"", readGmNode},
    };
    return rules;
}

} // namespace lt::formats
