#pragma once

#include <map>
#include <string>

namespace lt::test {

/// A net file for IbsimLab: node01 and up on ports 1 to 32 of leaf1 and up, whose ports 33 to 64 lead to the
/// spines in turn. 2,048 adapters make 64 leaves and 32 spines. `settings`, such as "w=1", go by adapter.
inline std::string fatTree(int adapters, const std::map<int, std::string>& settings = {})
{
    constexpr int half = 32;
    const int leaves = (adapters + half - 1) / half;
    const int spines = (leaves + 1) / 2;
    const auto numbered = [](const char* kind, int number) {
        return kind + std::string(kind[0] == 'n' && number < 10 ? "0" : "") + std::to_string(number);
    };
    std::map<std::string, std::string> cables;
    const auto cable = [&](const std::string& a, int aPort, const std::string& b, int bPort,
                           const std::string& setting) {
        cables[a] +=
            '[' + std::to_string(aPort) + "] \"" + b + "\"[" + std::to_string(bPort) + "] " + setting + '\n';
        cables[b] +=
            '[' + std::to_string(bPort) + "] \"" + a + "\"[" + std::to_string(aPort) + "] " + setting + '\n';
    };
    for (int host = 0; host < adapters; ++host)
        cable(numbered("node", host + 1), 1, numbered("leaf", host / half + 1), host % half + 1,
              settings.contains(host + 1) ? settings.at(host + 1) : "");
    for (int uplink = 0; uplink < leaves * half; ++uplink)
        cable(numbered("leaf", uplink / half + 1), half + uplink % half + 1,
              numbered("spine", uplink % spines + 1), uplink / spines + 1, "");

    std::string net = "width=3\nspeed=7\nextspeed=7\n";
    int serial = 1000;
    for (const auto& [node, lines] : cables) {
        const bool host = node.starts_with("node");
        net.append(host ? "\ncaguid" : "\nswitchguid")
            .append("=0x0002c903" + std::to_string(++serial) + "0000\n")
            .append(host ? "Hca 1 \"" : "Switch 64 \"")
            .append(node)
            .append("\"\n")
            .append(lines);
    }
    return net;
}

} // namespace lt::test
