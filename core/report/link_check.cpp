#include "report/link_check.h"

#include "base/i18n.h"
#include "base/json.h"
#include "base/text.h"
#include "link/json_fields.h"
#include "report/case_masking.h"

#include <algorithm>
#include <fmt/format.h>

namespace lt {
namespace {

json::Value checkValueOf(const LinkCheck& check)
{
    const LinkDescription& link = check.link;
    json::Value items = json::Value::array();
    for (const CheckItem& item : check.items)
        items.push_back({{"id", item.id},
                         {"available", item.available},
                         {"text", item.detail},
                         {"fix", json::textOrNull(item.fix)}});
    const Speed& speed = check.speed;
    const auto gigabits = [&](auto way) {
        return speed.measured ? json::Value(1e-6 * static_cast<double>((*speed.measured).*way))
                              : json::Value();
    };
    return {{"device", link.nearEnd.device},
            {"port", link.nearEnd.port},
            {"fabric", nameOf(link.fabric)},
            {"state", nameOf(link.link.state)},
            {"gbps", link.link.rate ? json::Value(link.link.rate->gigabitsPerSecond()) : json::Value()},
            {"far_end", json::textOrNull(link.link.farEnd ? endpointText(*link.link.farEnd) : "")},
            {"items", items},
            {"speed",
             {{"bottleneck", nameOf(speed.bottleneck)},
              {"text", speed.evidence},
              {"advice", json::textOrNull(speed.advice)},
              {"sent_gbps", gigabits(&Bandwidth::sentKbps)},
              {"received_gbps", gigabits(&Bandwidth::receivedKbps)}}}};
}

json::Value checkValueOf(std::span<const LinkCheck> checks)
{
    json::Value all{{"host", checks.front().target.host},
                    {"links", json::Value::array()},
                    {"left_out", checks.front().leftOut}};
    for (const LinkCheck& check : checks)
        all["links"].push_back(checkValueOf(check));
    return all;
}

void learnNames(Masker& masker, const LinkCheck& check)
{
    const auto kindOf = [](bool isSwitch) { return isSwitch ? Masker::Kind::Switch : Masker::Kind::Host; };
    masker.learn(check.target.host, Masker::Kind::Host);
    masker.learn(check.target.peer, Masker::Kind::Host);
    masker.learn(splitAt(check.target.linuxSwitch, ':').first, Masker::Kind::Switch);
    for (const Endpoint& end : {check.link.nearEnd, check.link.link.farEnd.value_or(Endpoint())})
        masker.learn(end.node, kindOf(end.isSwitch));
    for (const SwitchPort& port : check.link.switchPorts)
        masker.learn(port.neighbour, kindOf(!port.leadsToHost));
    for (const RawDatagram& datagram : check.replies.datagrams)
        masker.learn(datagram.description, Masker::Kind::Host);
    for (const ToolOutput& tool : check.tools) {
        if (tool.command == "uname -n")
            masker.learn(tool.output, Masker::Kind::Host, check.target.host);
        for (const std::string_view line : piecesOf(tool.output, "\n"))
            if (const auto [key, value] = splitAt(line, '='); key.ends_with(".chassis.name"))
                masker.learn(value, Masker::Kind::Switch);
        learnFromOutput(masker, tool.output);
        masker.learnFrom(tool.output);
    }
    for (const std::string& account : check.accounts)
        masker.learnAccount(account);
    for (const CheckItem& item : check.items)
        masker.learnFrom(item.detail);
}

/// Keys and values that are ours stay, or a host named "link" would change them. So do the probe's raw
/// numbers: it has replaced the addresses among them.
void mask(json::Value& value, Masker& masker, std::string_view key = {})
{
    constexpr auto free = names("host", "node", "neighbour", "far_end", "text", "detail", "advice", "fix",
                                "left_out", "description", "output", "label", "mac");
    if (value.is_string() && std::ranges::count(free, key) > 0)
        value = masker.masked(value.get<std::string>());
    else if (value.is_structured())
        for (const auto& item : value.items())
            mask(item.value(), masker, value.is_object() ? std::string_view(item.key()) : key);
}

} // namespace

std::string checkText(std::span<const LinkCheck> checks)
{
    std::string text;
    for (const LinkCheck& check : checks) {
        const LinkState& link = check.link.link;
        text += endpointText(check.link.nearEnd) + (link.farEnd ? " to " + endpointText(*link.farEnd) : "") +
                fmt::format(": {}, {}\n", fabricText(check.link.fabric), nameOf(link.state));
        for (const CheckItem& item : check.items) {
            text +=
                fmt::format("  {:<4}{}\n      {}\n", item.available ? "yes" : "NO", item.title, item.detail);
            if (!item.fix.empty())
                text += "      Fix: " + item.fix + "\n";
        }
        if (!check.speed.evidence.empty())
            text += "  Speed: " + check.speed.evidence + "\n";
        if (!check.speed.advice.empty())
            text += "      " + check.speed.advice + "\n";
        text += "\n";
    }
    for (const std::string& sentence : checks.front().leftOut)
        text += "Left out: " + sentence + "\n";
    return printable(trimmed(text));
}

std::string checkJson(std::span<const LinkCheck> checks)
{
    return json::dump(checkValueOf(checks));
}

std::string checkBundle(std::span<const LinkCheck> checks)
{
    json::Value bundle = checkValueOf(checks);
    bundle["linktriage_bundle"] = 1;
    bundle["version"] = LINKTRIAGE_VERSION;
    Masker masker;
    for (std::size_t index = 0; index < checks.size(); ++index) {
        const LinkCheck& check = checks[index];
        learnNames(masker, check);
        json::Value& link = bundle["links"][index];
        link["link"] = json::encode(check.link);
        link["probe"] = json::encode(check.replies);
        for (const ToolOutput& tool : check.tools)
            link["tools"].push_back({{"command", tool.command}, {"output", printable(tool.output)}});
    }
    mask(bundle, masker);
    return json::dump(bundle, 1) + "\n";
}

} // namespace lt
