#pragma once

// Where the counters of error correction stand in NVIDIA's registers and in the standard datagrams.

#include "probe/datagram_port.h"

#include "link/fec.h"
#include <string>
#include <vector>

namespace lt::probe {

std::uint64_t bigEndianAt(const AttributeBytes& bytes, std::size_t offset, std::size_t size);

/// Of a port that has a LID.
Get registerGet(RegisterPage page, const Endpoint& port);
Get fecModeGet(const Endpoint& port);
Get fecCountersGet(const Endpoint& port);

struct FecMode {
    std::string code; ///< In the words of PortConfig::fec; empty where unknown.
    /// The link sends again what the code can't repair (PLR), so that is no error.
    bool resends = false;
};

// These decode the register pages of the same names.
FecMode linkModeIn(const AttributeBytes& bytes);
Readings bitErrorsIn(const AttributeBytes& bytes, int lanes);
Readings fecBlocksIn(const AttributeBytes& bytes, const FecMode& mode);
/// Nothing on a link that doesn't resend.
Readings resendingIn(const AttributeBytes& bytes, const FecMode& mode);
/// The fewest corrected symbols of each bin. Empty where the port has no histogram.
std::vector<std::size_t> binRangesIn(const AttributeBytes& bytes);
/// From the same page: the code that the histogram is of.
std::string histogramCodeIn(const AttributeBytes& bytes);
/// From the histogram's page, without the empty bins at its end.
std::vector<std::uint64_t> binsIn(const AttributeBytes& bytes);
Readings histogramIn(const AttributeBytes& bytes, const std::vector<std::size_t>& binRanges);

/// From PortInfoExtended.
FecMode fecModeIn(const AttributeBytes& bytes, const LinkRate& rate);
/// From PortExtendedSpeedsCounters, whose corrected symbols are a close lower bound of the bits.
Readings fecCountersIn(const AttributeBytes& bytes, const FecMode& mode, int lanes);

} // namespace lt::probe
