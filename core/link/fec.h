#pragma once

// Forward error correction, in the words of PortConfig::fec.

#include "link/port.h"

namespace lt {

/// Slower lanes run without error correction.
inline constexpr int leastLaneMbpsWithFec = 25'000;

/// The code that a link uses. ethtool says "rs" for both Reed-Solomon codes, so the rate must tell.
std::string fecCodeOf(const std::string& named, const LinkRate& rate, bool lanesKnown);

/// Whether only the lanes, which are unknown, could tell the code.
bool fecCodeIsInDoubt(const std::string& named, const LinkRate& rate, bool lanesKnown);

/// Whether two ends that are set so can't agree. Each is a list of modes with commas; empty for any.
bool fecSettingsClash(std::string_view one, std::string_view other);

} // namespace lt
