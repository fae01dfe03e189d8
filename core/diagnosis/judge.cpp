#include "diagnosis/judge.h"

#include <algorithm>

namespace lt {
namespace {

/// Traffic is comparable from this share of what flowed while the errors came.
constexpr double comparableShare = 0.5;
/// Ethernet's error counters need frames, so an idle link says nothing.
constexpr double leastEthernetPackets = 20;

/// The test traffic is the same both ways, so one end's packets stand for a typed end's. Nothing where both
/// are typed: that traffic runs is then the technician's word.
std::optional<double> packetsAt(const Interval& interval, End end)
{
    if (interval.ends[End::Near].stated)
        return std::nullopt;
    const EndChange& counted = interval.ends[interval.ends[end].stated ? End::Near : end];
    return static_cast<double>(counted.rises.of(counter::packetsIn));
}

} // namespace

Assessment assess(const Interval& interval, const Standard& standard)
{
    const auto& rate = interval.rate;
    Assessment found{.down = interval.state == PortState::Down,
                     .degraded = interval.state == PortState::Active && rate && standard.rate &&
                                 !rate->atLeast(*standard.rate)};
    for (const End end : valuesOf<End>()) {
        const Rises& rises = interval.ends[end].rises;
        found.errors[end] = interval.ends[end].errors();
        found.drops = std::max(found.drops, rises.of(counter::linkDowned));
        if (!standard.correctedBitErrorRate || !rate)
            continue;
        // Corrected bits are read less often than errors, so they go by the bits that were read with them.
        const auto bits = static_cast<double>(rises.of(counter::bitsIn));
        const double allowed =
            *standard.correctedBitErrorRate * (bits > 0 ? bits : rate->bitsIn(interval.length));
        if (const auto corrected = rises.of(counter::correctedBits); static_cast<double>(corrected) > allowed)
            found.correctedOverLimit[end] = corrected - static_cast<std::uint64_t>(std::max(allowed, 0.0));
    }
    return found;
}

std::string_view Symptoms::leadingCounter(End end) const
{
    // A counter that moves without traffic is preferred unless it is far behind.
    const auto merit = [](const auto& entry) {
        return entry.second * (counterNamed(entry.first)->needsPackets ? 1 : 2);
    };
    const auto& counters = erroredSeconds[end];
    const auto best = std::max_element(counters.begin(), counters.end(),
                                       [&](const auto& a, const auto& b) { return merit(a) < merit(b); });
    return best == counters.end() ? std::string_view() : best->first;
}

void Judge::noteErrors(const Interval& interval, const Assessment& found, End end)
{
    if (found.faultsAt(end) == 0)
        return;
    const auto seconds = static_cast<std::uint64_t>(std::max(interval.seconds(), 1));
    for (const auto& [name, rise] : interval.ends[end].rises)
        if (name == counter::correctedBits ? found.correctedOverLimit[end] > 0
                                           : isPhysical(name) && name != counter::linkDowned)
            m_symptoms.erroredSeconds[end].add(name, std::min(rise, seconds));
    m_traffic[end].packetsWhileErring += packetsAt(interval, end).value_or(0);
    m_traffic[end].secondsErring += static_cast<double>(seconds);
}

bool Judge::trafficIsEnough(const Interval& interval, End end, double packetsASecond)
{
    const auto packets = packetsAt(interval, end);
    if (!packets)
        return true;
    // Light traffic still counts, more slowly: a quiet second for each second's worth of packets.
    const double needed = packetsASecond * interval.seconds();
    double& credit = m_traffic[end].credit;
    credit = std::min(credit, packetsASecond) + *packets;
    if (credit < needed)
        return false;
    credit -= needed;
    return true;
}

bool Judge::couldShowErrors(const Interval& interval, End end)
{
    const EndChange& counters = interval.ends[end];
    if (m_symptoms.errs(end)) {
        const auto leading = m_symptoms.leadingCounter(end);
        const Traffic& traffic = m_traffic[end];
        const double needed =
            std::max(1.0, comparableShare * traffic.packetsWhileErring / traffic.secondsErring);
        return counters.knows(leading) &&
               (!counterNamed(leading)->needsPackets || trafficIsEnough(interval, end, needed));
    }
    // Myrinet's loopback test brings the errors of both directions home to the node.
    if (m_symptoms.any() || m_blindSpot ||
        (m_standard.fabric == Fabric::Myrinet && end == End::Far && interval.stated()))
        return true;
    return counters.complete() &&
           (m_standard.fabric != Fabric::Ethernet || trafficIsEnough(interval, end, leastEthernetPackets));
}

Evidence Judge::weigh(const Interval& interval)
{
    const Assessment found = assess(interval, m_standard);
    for (const End end : valuesOf<End>())
        noteErrors(interval, found, end);
    m_symptoms.wentDown = m_symptoms.wentDown || found.down || found.drops > 0;
    m_symptoms.degraded = m_symptoms.degraded || found.degraded;
    if (found.errored())
        return Evidence::Errored;

    if (interval.state != PortState::Active || (m_symptoms.degraded && !interval.rate))
        return Evidence::Unknown;
    const bool nearTells = couldShowErrors(interval, End::Near);
    const bool farTells = couldShowErrors(interval, End::Far);
    return nearTells && farTells ? Evidence::Quiet : Evidence::Unknown;
}

} // namespace lt
