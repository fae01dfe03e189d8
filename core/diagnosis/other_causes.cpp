#include "diagnosis/other_causes.h"

#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {
namespace {

/// A counter must pass its limit in this many seconds; one blip explains no ticket.
constexpr int sustainedSeconds = 3;

std::optional<Cause> causeOf(std::string_view counterName)
{
    const auto* info = counterNamed(counterName);
    if (!info || !info->trouble)
        return std::nullopt;
    return parseName<Cause>(nameOf(*info->trouble));
}

const char* adviceFor(Cause cause)
{
    switch (cause) {
    case Cause::Congestion:
        return "Ask the fabric's administrator to look at routing, and at the jobs that share this path.";
    case Cause::Configuration:
        return "Ask the fabric's administrator to compare both ends' settings: MTU, partitions and FEC.";
    case Cause::Upstream:
        return "Find the link where the packets are damaged: look for symbol errors on the switch's other "
               "ports.";
    case Cause::Host:
        return "Look at the node itself: the adapter's seat and PCIe slot, its load, and the application.";
    case Cause::Software:
        return "Report it to the maintainers of the messaging library, or try a newer release of it.";
    }
    return "";
}

OtherCause otherCause(Cause cause, std::string evidence)
{
    return {cause, std::move(evidence), adviceFor(cause)};
}

} // namespace

void OtherCauses::observe(const Second& second)
{
    for (const End end : valuesOf<End>()) {
        for (const auto& [name, rise] : second.ends[end].rises) {
            if (!causeOf(name) || static_cast<double>(rise) <= m_limits.perSecond(name))
                continue;
            Excess& excess = m_excess[end][name];
            ++excess.seconds;
            excess.total += rise;
        }
    }
}

std::vector<OtherCause> OtherCauses::found(const LinkDescription& link,
                                           const std::optional<DataCheck>& dataCheck) const
{
    std::vector<OtherCause> causes;
    if (dataCheck && dataCheck->wrong())
        causes.push_back(otherCause(Cause::Software, dataCheck->detail));

    const auto& nearMtu = link.config[End::Near].mtu;
    const auto& farMtu = link.config[End::Far].mtu;
    // A switch may well allow more than the node uses.
    const bool throughSwitch = link.link.farEnd && link.link.farEnd->isSwitch;
    if (nearMtu && farMtu && (throughSwitch ? *nearMtu > *farMtu : *nearMtu != *farMtu))
        causes.push_back(otherCause(
            Cause::Configuration,
            fmt::format("The node's MTU is {} bytes and the far end's is {}.", *nearMtu, *farMtu)));

    for (const Cause cause : {Cause::Host, Cause::Configuration, Cause::Upstream, Cause::Congestion})
        for (const End end : valuesOf<End>())
            for (const auto& [name, excess] : m_excess[end])
                if (causeOf(name) == cause && excess.seconds >= sustainedSeconds)
                    causes.push_back(otherCause(cause, fmt::format("{} ({}) rose by {} at the {} end.",
                                                                   counterNamed(name)->meaning, name,
                                                                   groupedDigits(excess.total),
                                                                   end == End::Near ? "node's" : "far")));
    return causes;
}

std::optional<OtherCause> blockingConfiguration(const LinkDescription& link)
{
    const std::string& nearFec = link.config[End::Near].fec;
    const std::string& farFec = link.config[End::Far].fec;
    if (link.link.state != PortState::Active && !nearFec.empty() && !farFec.empty() && nearFec != farFec)
        return otherCause(
            Cause::Configuration,
            fmt::format(
                "The two ends are set to different error correction: {} at the node, {} at the far end.",
                nearFec, farFec));
    if (link.link.state == PortState::Training && link.fabric == Fabric::InfiniBand && link.link.farEnd)
        return OtherCause{
            Cause::Configuration, "The cable carries a signal, but no subnet manager has activated the port.",
            "Start the subnet manager, or ask the fabric's administrator why it leaves this port out."};
    return std::nullopt;
}

} // namespace lt
