#pragma once

#include <filesystem>
#include <string>

namespace lt::test {

inline const std::string cli = LINKTRIAGE_BIN_DIR "/linktriage-cli";
inline const std::filesystem::path builtProbe = LINKTRIAGE_BIN_DIR "/linktriage-probe";

} // namespace lt::test
