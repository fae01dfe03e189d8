#pragma once

#include "link/parts.h"

/// The tool run that asks a link's parts who they are: its id, and the lines that head its sections.
namespace lt::part_query {

inline constexpr std::string_view toolId = "parts";
/// Its lines are "Name: value".
inline constexpr std::string_view nodeHeading = "==== node ====";
inline constexpr std::string_view nodeName = "Node name";
inline constexpr std::string_view serverSerial = "Server serial";
inline constexpr std::string_view adapterHeading = "==== adapter ====";
inline constexpr PerEnd<std::string_view> endHeading{{"==== near end ====", "==== far end ===="}};

} // namespace lt::part_query
