#include "records/inventory.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "base/text.h"
#include "link/device_port.h"
#include "link/port_label.h"
#include "records/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace lt::records {
namespace {

using Rows = std::vector<InventoryRow>;

Rows rowsWhere(const Rows& rows, const auto& holds)
{
    Rows some;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(some), holds);
    return some;
}

/// A name without its domain matches the same name with one.
bool sameHost(const std::string& a, const std::string& b)
{
    const std::string first = lowerCase(a);
    const std::string second = lowerCase(b);
    const bool isAddress = first.find_first_not_of("0123456789.") == std::string::npos;
    return first == second ||
           (!isAddress && (first.starts_with(second + ".") || second.starts_with(first + ".")));
}

/// A switch may describe itself as "MF0;leaf1:MQM8700/U1".
bool namesSwitch(const std::string& name, const std::string& description)
{
    const auto start = description.find(';') + 1;
    return !name.empty() && (sameHost(name, description) ||
                             sameHost(name, description.substr(start, description.find(':', start) - start)));
}

/// What the rows that say anything agree on.
std::string agreed(const Rows& rows, Column column)
{
    std::string value;
    for (const InventoryRow& row : rows) {
        if (!value.empty() && !row[column].empty() && row[column] != value)
            return {};
        value = row[column].empty() ? value : row[column];
    }
    return value;
}

Place placeIn(const Rows& rows)
{
    return {agreed(rows, Column::Rack), agreed(rows, Column::Unit), agreed(rows, Column::AssetTag)};
}

/// Whether nothing in the row speaks against its being this far end.
bool couldLeadTo(const Rows& all, const InventoryRow& row, const LinkDescription& link)
{
    const Endpoint& far = *link.link.farEnd;
    const std::string& label = row[Column::PortLabel];
    // Unmanaged switches all carry their maker's name, so only a name that the site uses can differ.
    const bool otherSwitch = !row[Column::Switch].empty() && !namesSwitch(row[Column::Switch], far.node) &&
                             std::ranges::any_of(all, [&](const InventoryRow& each) {
                                 return namesSwitch(each[Column::Switch], far.node);
                             });
    if (otherSwitch || label.empty())
        return !otherSwitch;
    // The hosts of a breakout cable may all be listed with its cage.
    const auto isBreakout = [&] {
        return std::ranges::count_if(all, [&](const InventoryRow& each) {
                   return each[Column::PortLabel] == label && each[Column::Switch] == row[Column::Switch] &&
                          each[Column::CableLabel] == row[Column::CableLabel];
               }) > 1;
    };
    const auto fits = [&](const std::string& port) {
        return samePortLabel(label, port) || (isSplitFrom(port, label) && isBreakout());
    };
    if (!far.label.empty())
        return fits(far.label);
    const std::string printed = labelOf(link, far.port).printed;
    // One-slot switches put "1/" before every port.
    return fits(printed) || samePortLabel(label, "1/" + printed) ||
           (printed.find('/') != std::string::npos && fits("1/" + printed)) ||
           samePortLabel(label, std::to_string(far.port));
}

/// A site may know mlx5_0 as ib0 or ens1f0. Then only the far end can tell which row it is.
bool couldBeItsInterface(const InventoryRow& row, const LinkDescription& link)
{
    const auto family = [](const std::string& name) {
        return lowerCase(name.substr(0, name.find_first_of("0123456789")));
    };
    const std::string& name = row[Column::Device];
    return link.link.farEnd && family(name) != family(link.nearEnd.device) &&
           (namesSwitch(row[Column::Switch], link.link.farEnd->node) ||
            (link.fabric != Fabric::Ethernet && startsWithAny(name, "ib infiniband hca opa hfi")));
}

} // namespace

Location Inventory::locate(const std::string& host, const LinkDescription& link) const
{
    const auto rowsOf = [this](const std::string& name) {
        return rowsWhere(rows, [&](const InventoryRow& row) { return sameHost(row[Column::Host], name); });
    };
    Rows own = rowsOf(withoutUser(host));
    if (own.empty())
        own = rowsOf(link.nearEnd.node);
    Location found;
    Places& places = found.places;
    places.ends[End::Near] = placeIn(own);

    const Endpoint& near = link.nearEnd;
    Rows links = rowsWhere(own, [&](const InventoryRow& row) {
        const std::string device = lowerCase(row[Column::Device]);
        return device.empty() || near.device.empty() || device == lowerCase(near.device) ||
               device == lowerCase(fmt::format("{}:{}", near.device, near.port));
    });
    // A row that only places the host says nothing of its links.
    std::erase_if(links, [](const InventoryRow& row) {
        return row[Column::Switch].empty() && row[Column::PortLabel].empty() &&
               row[Column::CableLabel].empty();
    });
    if (links.empty())
        links = rowsWhere(own, [&](const InventoryRow& row) { return couldBeItsInterface(row, link); });
    const auto& far = link.link.farEnd;
    if (far) {
        const Rows listed = std::exchange(
            links, rowsWhere(links, [&](const InventoryRow& row) { return couldLeadTo(rows, row, link); }));
        if (links.empty() && !listed.empty())
            found.doubt = i18n("The link leads to %1, which is not where the inventory has %2. Its "
                               "port and cable labels are not used.",
                               endpointText(*far), near.node);
    }
    places.switchName = agreed(links, Column::Switch);
    places.portLabel = agreed(links, Column::PortLabel);
    places.cableLabel = agreed(links, Column::CableLabel);

    const std::string farName = places.switchName.empty() && far ? far->node : places.switchName;
    const auto rowsNamingIt = [&](Column column) {
        return rowsWhere(rows, [&](const InventoryRow& row) { return namesSwitch(row[column], farName); });
    };
    Place& farPlace = places.ends[End::Far];
    farPlace = placeIn(rowsNamingIt(Column::Host));
    if (const Rows cabled = rowsNamingIt(Column::Switch); farPlace.rack.empty()) {
        farPlace.rack = agreed(cabled, Column::SwitchRack);
        farPlace.unit = agreed(cabled, Column::SwitchUnit);
    }
    return found;
}

Location Inventory::locate(const std::string& host, const std::string& device) const
{
    const DevicePort named = devicePortIn(device).value_or(DevicePort{device});
    return locate(host, LinkDescription{.nearEnd = {.device = named.device, .port = named.port.value_or(1)}});
}

} // namespace lt::records
