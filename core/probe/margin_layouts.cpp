#include "probe/margin_layouts.h"

#include <infiniband/mad.h>

#include <algorithm>
#include <limits>

namespace lt::probe {
namespace {

/// A 64-bit counter of a PPCNT group, by its offset behind the register's header.
Reading groupCounterAt(const AttributeBytes& bytes, std::size_t offset)
{
    return {bigEndianAt(bytes, 8 + offset, 8)};
}

std::size_t countedLanes(int lanes)
{
    return std::min<std::size_t>(lanes, counter::lanes.size());
}

} // namespace

std::uint64_t bigEndianAt(const AttributeBytes& bytes, std::size_t offset, std::size_t size)
{
    std::uint64_t value = 0;
    for (std::size_t at = offset; at < offset + size; ++at)
        value = value << 8 | bytes.at(at);
    return value;
}

Get registerGet(RegisterPage page, const Endpoint& port)
{
    // To an adapter, the port that a query comes in by is number 1.
    return {Agent::Vendor, accessRegister, {.lid = port.lid.value_or(0)}, port.isSwitch ? port.port : 1,
            page,          port.isSwitch};
}

Get fecModeGet(const Endpoint& port)
{
    return {Agent::Subnet, IB_ATTR_PORT_INFO_EXT, {.lid = port.lid.value_or(0)}, port.port};
}

Get fecCountersGet(const Endpoint& port)
{
    return {Agent::Performance, IB_GSI_PORT_EXT_SPEEDS_COUNTERS, {.lid = port.lid.value_or(0)}, port.port};
}

FecMode linkModeIn(const AttributeBytes& bytes)
{
    constexpr auto codes = names("off", "baser", "rs528", "llrs", "rs544", "rs544", "rs544", "rs544", "rs544",
                                 "llrs", "llrs", "rs544", "rs544", "llrs", "llrs", "llrs");
    const auto mode = bigEndianAt(bytes, 8 + 0x1C, 2);
    // 5 and 8 are RS(546,516), which repairs as much as RS(544,514).
    const bool resends = mode == 5 || mode == 8 || mode >= 11;
    return {std::string(mode < codes.size() ? codes[mode] : ""), resends};
}

Readings bitErrorsIn(const AttributeBytes& bytes, int lanes)
{
    Readings readings;
    readings.emplace(counter::correctedBits, groupCounterAt(bytes, 0x18));
    if (const Reading age = groupCounterAt(bytes, 0); age.value > 0)
        readings.emplace(counter::age, age);
    if (const Reading bits = groupCounterAt(bytes, 8); bits.value > 0)
        readings.emplace(counter::bitsIn, bits);
    for (std::size_t lane = 0; lane < countedLanes(lanes); ++lane)
        readings.emplace(counter::lanes[lane], groupCounterAt(bytes, 0x20 + 8 * lane));
    return readings;
}

Readings fecBlocksIn(const AttributeBytes& bytes, const FecMode& mode)
{
    Readings readings;
    readings.emplace(counter::correctedBlocks, groupCounterAt(bytes, 0x78));
    if (!mode.resends)
        readings.emplace(counter::uncorrectableBlocks, groupCounterAt(bytes, 0x80));
    return readings;
}

Readings resendingIn(const AttributeBytes& bytes, const FecMode& mode)
{
    const Reading received = groupCounterAt(bytes, 0);
    const Reading resent = groupCounterAt(bytes, 0x20);
    if (!mode.resends && received.value == 0 && resent.value == 0)
        return {};
    return {{std::string(counter::resentCodewords), resent}};
}

std::vector<std::size_t> binRangesIn(const AttributeBytes& bytes)
{
    const std::size_t bins =
        bytes[0] >> 4 == 0 ? 0 : std::min<std::size_t>(bytes[5], counter::fecBins.size());
    std::vector<std::size_t> fewest(bins);
    for (std::size_t bin = 0; bin < bins; ++bin)
        fewest[bin] = bytes[19 + 4 * bin] & 0x3F;
    return fewest;
}

std::string histogramCodeIn(const AttributeBytes& bytes)
{
    constexpr auto codes = names("", "rs544", "llrs", "rs528");
    const std::size_t code = bytes[0] >> 4;
    return std::string(code < codes.size() ? codes[code] : "");
}

std::vector<std::uint64_t> binsIn(const AttributeBytes& bytes)
{
    std::vector<std::uint64_t> bins(counter::fecBins.size());
    for (std::size_t bin = 0; bin < bins.size(); ++bin)
        bins[bin] = groupCounterAt(bytes, 8 * bin).value.value_or(0);
    while (!bins.empty() && bins.back() == 0)
        bins.pop_back();
    return bins;
}

Readings histogramIn(const AttributeBytes& bytes, const std::vector<std::size_t>& binRanges)
{
    Readings readings;
    for (std::size_t bin = 0; bin < binRanges.size(); ++bin)
        if (binRanges[bin] < counter::fecBins.size())
            readings.emplace(counter::fecBins[binRanges[bin]], groupCounterAt(bytes, 8 * bin));
    return readings;
}

FecMode fecModeIn(const AttributeBytes& bytes, const LinkRate& rate)
{
    constexpr auto codes = names("off", "baser", "rs528", "llrs", "rs544");
    // The standard datagrams don't tell whether a link resends, and from HDR on most do.
    constexpr int leastLaneMbpsThatResends = 50'000;
    const auto mode = bigEndianAt(bytes, 4, 2);
    const bool told = (bytes[3] & 1) != 0 && mode < codes.size();
    return {std::string(told ? codes[mode] : ""), rate.laneMbps >= leastLaneMbpsThatResends};
}

Readings fecCountersIn(const AttributeBytes& bytes, const FecMode& mode, int lanes)
{
    constexpr std::uint64_t full = std::numeric_limits<std::uint32_t>::max();
    const auto sumAt = [&](std::size_t offset, std::size_t count) {
        std::uint64_t sum = 0;
        for (std::size_t each = 0; each < count; ++each)
            sum += bigEndianAt(bytes, offset + 4 * each, 4);
        return Reading{std::min(sum, full), 32};
    };
    const std::size_t counted = countedLanes(lanes);
    Readings readings;
    for (std::size_t lane = 0; lane < counted; ++lane)
        readings.emplace(counter::lanes[lane], sumAt(44 + 4 * lane, 1));

    // The Fire code counts blocks by lane, and no totals. Whether the low-latency code has any is in doubt.
    const bool fire = mode.code == "baser";
    const bool totals = mode.code.starts_with("rs");
    readings.emplace(counter::correctedBits, totals ? sumAt(148, 1) : sumAt(44, counted));
    if (fire || totals)
        readings.emplace(counter::correctedBlocks, fire ? sumAt(44, counted) : sumAt(140, 1));
    // One that has filled up over the years would look like a stuck error counter.
    if (const Reading lost = fire ? sumAt(92, counted) : sumAt(144, 1);
        (fire || totals) && !mode.resends && !lost.saturated())
        readings.emplace(counter::uncorrectableBlocks, lost);
    return readings;
}

} // namespace lt::probe
