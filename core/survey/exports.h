#pragma once

// A ranking's suspect links, the worst first.

#include "base/result.h"
#include "survey/ranking.h"

#include <filesystem>

namespace lt::survey {

std::string rankingJson(const Ranking& ranking);
std::string rankingCsv(const Ranking& ranking);
/// As JSON where the name ends in .json, and otherwise as CSV.
Result<> saveRanking(const Ranking& ranking, const std::filesystem::path& path);
/// For a terminal: the first `most` links, and how to open a case on the worst.
std::string rankingText(const Ranking& ranking, std::size_t most);

} // namespace lt::survey
