#include "nodetools/lldp.h"

#include "base/numbers.h"
#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace lt::tools {
namespace {

/// "et-0/0/12" or "xe-0/0/3:1" from a description that is only such a name; otherwise empty.
std::string_view junosPortIn(std::string_view description)
{
    // Older releases describe the port's first logical unit.
    description.remove_suffix(description.ends_with(".0") ? 2 : 0);
    const auto [medium, place] = splitAt(description, '-');
    const bool fits = (medium.size() == 2 || medium.size() == 3) && std::ranges::count(place, '/') == 2 &&
                      place.find_first_not_of("0123456789/:") == std::string_view::npos;
    return fits ? description : std::string_view();
}

using Announcement = std::map<std::string_view, std::string>;

std::vector<Announcement> announcementsIn(std::string_view text, std::string_view interface)
{
    const std::string prefix = fmt::format("lldp.{}.", interface);
    std::vector<Announcement> all;
    for (auto line : piecesOf(text, "\n")) {
        const auto equals = line.find('=');
        if (!line.starts_with(prefix) || equals == std::string_view::npos || equals < prefix.size())
            continue;
        const auto key = line.substr(prefix.size(), equals - prefix.size());
        if (key == "via")
            all.emplace_back();
        if (!all.empty())
            all.back()[key] = printable(trimmed(line.substr(equals + 1, 100)));
    }
    return all;
}

std::optional<Endpoint> neighbourOf(Announcement& values)
{
    const auto firstOf = [&](std::initializer_list<std::string_view> keys) {
        const auto* found = std::find_if(keys.begin(), keys.end(),
                                         [&](std::string_view key) { return !values[key].empty(); });
        return found == keys.end() ? std::string() : values[*found];
    };
    Endpoint neighbour{.node = firstOf({"chassis.name", "chassis.mac", "chassis.local"}),
                       .isSwitch = values["chassis.Station.enabled"] != "on",
                       .label = firstOf({"port.ifname", "port.local", "port.descr", "port.mac"})};
    if (neighbour.node.empty() || neighbour.label.empty())
        return std::nullopt;
    neighbour.port = portNumberOf(neighbour.label);
    // Junos sends an SNMP index, which no panel shows. That stays the number, as anyone can edit a
    // description.
    if (const auto name = junosPortIn(values["port.descr"]); !name.empty() && numberIn<int>(neighbour.label))
        neighbour.label = name;
    return neighbour;
}

} // namespace

std::optional<Endpoint> neighbourIn(std::string_view text, std::string_view interface)
{
    auto all = announcementsIn(text, interface);
    return all.size() == 1 ? neighbourOf(all.front()) : std::nullopt;
}

std::vector<Endpoint> neighboursIn(std::string_view text, std::string_view interface)
{
    constexpr std::size_t most = 4;
    std::vector<Endpoint> neighbours;
    for (Announcement& each : announcementsIn(text, interface))
        if (auto neighbour = neighbourOf(each); neighbour && neighbours.size() < most)
            neighbours.push_back(std::move(*neighbour));
    return neighbours;
}

bool isPlainHostName(std::string_view name)
{
    return !name.empty() && name.front() != '-' && name.front() != '.' &&
           lowerCase(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") == std::string::npos;
}

int portNumberOf(std::string_view label)
{
    constexpr int base = 1000;
    std::string digits(label);
    std::replace_if(
        digits.begin(), digits.end(), [](char each) { return each < '0' || each > '9'; }, ' ');
    const auto groups = piecesOf(digits, " ");
    const bool small =
        std::all_of(groups.begin(), groups.end(), [](auto group) { return group.size() <= 3; });
    // A MAC address has letters that count.
    if (small && !groups.empty() && groups.size() <= 3 && std::count(label.begin(), label.end(), ':') < 2)
        return std::accumulate(groups.begin(), groups.end(), 0, [](int sum, auto group) {
            return sum * base + numberIn<int>(group).value_or(0);
        });

    constexpr std::uint32_t aboveThose = base * base * base;
    const auto hash = std::accumulate(label.begin(), label.end(), std::uint32_t{0},
                                      [](std::uint32_t sum, unsigned char each) { return sum * 131 + each; });
    return static_cast<int>(aboveThose + hash % aboveThose);
}

} // namespace lt::tools
