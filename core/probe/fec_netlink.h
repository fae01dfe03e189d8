#pragma once

#include "link/counters.h"

#include "base/result.h"
#include <span>
#include <string>

namespace lt::probe {

/// What the kernel's ethtool interface says of a port's error correction.
struct FecReport {
    std::string mode; ///< "off", "baser", "rs" or "llrs"; empty where unknown.
    Readings counters;
};

/// Needs no root. Fails with an errno, as EOPNOTSUPP for a driver without FEC.
tl::expected<FecReport, int> askForFec(const std::string& interface);
/// The same from the bytes of the kernel's reply.
tl::expected<FecReport, int> fecReportIn(std::span<const std::uint8_t> reply);

} // namespace lt::probe
