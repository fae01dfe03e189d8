#pragma once

#include "base/result.h"

#include <functional>

namespace CLI {
class App;
}

namespace lt::cli {

void addCheck(CLI::App& app, std::function<Result<>()>& chosen);

} // namespace lt::cli
