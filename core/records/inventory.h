#pragma once

#include "base/result.h"
#include "casefile/places.h"
#include "link/description.h"

#include <filesystem>

namespace lt::records {

enum class Column {
    Host,
    Device,
    Rack,
    Unit,
    Switch,
    SwitchRack,
    SwitchUnit,
    PortLabel,
    CableLabel,
    AssetTag
};
constexpr auto namesOf(Column)
{
    return names("host", "device", "rack", "unit", "switch", "switch_rack", "switch_unit", "port_label",
                 "cable_label", "asset_tag");
}

/// One link of a host, or just where a host or a switch stands.
using InventoryRow = EnumMap<Column, std::string>;

struct Location {
    Places places;
    std::string doubt; ///< A sentence, where the inventory and the link disagree.
};

/// A site's list of where things are.
struct Inventory {
    std::vector<InventoryRow> rows;
    std::vector<std::string> warnings; ///< Whole sentences.

    /// `host` is the name that the node was reached by, which may not be its own.
    Location locate(const std::string& host, const LinkDescription& link) const;
    /// For a link that hasn't been read. `device` is NAME or NAME:PORT. Where it is empty, only what all of
    /// the host's links share is said.
    Location locate(const std::string& host, const std::string& device) const;
};

/// Reads an .xlsx or CSV file, also NetBox's list of cables. With an empty path it reads inventory.csv or
/// inventory.xlsx from the configuration folders, and is empty where there is none.
Result<Inventory> loadInventory(const std::filesystem::path& path);

} // namespace lt::records
