#pragma once

#include <QString>

#include <string_view>

namespace lt {

/// What the window calls a practice scenario.
QString scenarioTitle(std::string_view name);

} // namespace lt
