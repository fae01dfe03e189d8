#include "nodetools/reading.h"

#include "base/i18n.h"
#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt::tools {

formats::PortReport reportOf(const Printed& printed)
{
    return formats::onePort(formats::parse(printed.text));
}

bool countsErrors(const Readings& readings)
{
    return std::any_of(readings.begin(), readings.end(), [](const auto& entry) {
        return isPhysical(entry.first) && entry.first != counter::linkDowned && entry.second.value;
    });
}

std::string complaintOf(std::string_view tool, const Printed& printed)
{
    constexpr int killed = 128 + 9;
    // TRANSLATORS: In these sentences, %1 is a program such as perfquery.
    if (printed.toolMissing())
        return i18n("%1 is not installed, or not on the login's PATH.", tool);
    if (printed.status == killed)
        return i18n("%1 doesn't finish in time.", tool);
    if (printed.ok())
        return i18n("%1 prints nothing that is understood.", tool);
    const auto lines = piecesOf(printed.text, "\n");
    auto said = lines.empty() ? std::string_view() : trimmed(lines.back()).substr(0, 200);
    if (said.ends_with('.'))
        said.remove_suffix(1);
    return said.empty() ? i18n("%1 fails.", tool) : i18n("%1 fails: %2.", tool, printable(said));
}

std::string wordAfter(std::string_view text, std::string_view word)
{
    const auto words = piecesOf(text, " \t\n");
    const auto found = std::find(words.begin(), words.end(), word);
    return words.end() - found < 2 ? "" : printable(found[1].substr(0, 64));
}

std::string originOf(const Endpoint& port, std::string_view way)
{
    return fmt::format("{}/{} {}", port.guid.empty() ? port.node + " " + port.device : port.guid, port.port,
                       way);
}

void addMarginAbility(Sample& sample, End end)
{
    const bool counted = std::ranges::any_of(sample.observations, [&](const Observation& seen) {
        return seen.end == end && seen.readings.contains(counter::correctedBits);
    });
    if (counted && sample.description.config[end].fec != "off")
        sample.description.abilities.push_back(
            {end == End::Near ? Measure::NearMargin : Measure::FarMargin, true,
             i18n("Corrected bits are read with ethtool about once a second.")});
}

Ability noWitness()
{
    return {Measure::Witness, false, i18n("Only the probe reads an InfiniBand switch through another port.")};
}

bool TrafficProof::confirm(const Readings& readings, std::uint64_t least)
{
    const auto found = readings.find(counter::packetsIn);
    const Reading now = found == readings.end() ? Reading() : found->second;
    const bool flows = least > 0 && riseBetween(m_packetsIn, now).atLeast >= least;
    m_packetsIn = now;
    m_everFlowed = m_everFlowed || flows;
    ++m_tries;
    return flows;
}

} // namespace lt::tools
