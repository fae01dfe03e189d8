#include "diagnosis/judge.h"

#include <algorithm>

namespace lt {
namespace {

/// Traffic is comparable from this share of what flowed while the errors came.
constexpr double comparableShare = 0.5;
/// Ethernet's error counters need frames, so an idle link says nothing.
constexpr double leastEthernetPackets = 20;

} // namespace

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

bool Judge::noteErrors(const Second& second, End end)
{
    const auto& limit = m_standard.correctedBitErrorRate;
    bool errored = false;
    for (const auto& [name, rise] : second.ends[end].rises) {
        const bool tooManyCorrected =
            name == counter::correctedBits && limit && second.rate &&
            static_cast<double>(rise) > *limit * second.rate->gigabitsPerSecond() * 1e9;
        if (!isPhysical(name) && !tooManyCorrected)
            continue;
        errored = true;
        if (name == counter::linkDowned)
            m_symptoms.wentDown = true;
        else
            ++m_symptoms.erroredSeconds[end][name];
    }
    if (errored) {
        m_traffic[end].packetsWhileErring += static_cast<double>(second.ends[end].rise(counter::packetsIn));
        ++m_traffic[end].secondsErring;
    }
    return errored;
}

bool Judge::trafficIsEnough(const Second& second, End end, double packetsNeeded)
{
    // Light traffic still counts, more slowly: a quiet second for each second's worth of packets.
    double& credit = m_traffic[end].credit;
    credit = std::min(credit, packetsNeeded) + static_cast<double>(second.ends[end].rise(counter::packetsIn));
    if (credit < packetsNeeded)
        return false;
    credit -= packetsNeeded;
    return true;
}

bool Judge::couldShowErrors(const Second& second, End end)
{
    const EndSecond& counters = second.ends[end];
    if (m_symptoms.errs(end)) {
        const auto leading = m_symptoms.leadingCounter(end);
        const Traffic& traffic = m_traffic[end];
        const double needed =
            std::max(1.0, comparableShare * traffic.packetsWhileErring / traffic.secondsErring);
        return counters.knows(leading) &&
               (!counterNamed(leading)->needsPackets || trafficIsEnough(second, end, needed));
    }
    if (m_symptoms.any() || m_standard.blindSpot)
        return true;
    return counters.complete() &&
           (m_standard.fabric != Fabric::Ethernet || trafficIsEnough(second, end, leastEthernetPackets));
}

Signal Judge::weigh(const Second& second)
{
    const bool nearErrs = noteErrors(second, End::Near);
    const bool farErrs = noteErrors(second, End::Far);
    const bool down = second.state == PortState::Down;
    const bool degraded = second.state == PortState::Active && second.rate && m_standard.rate &&
                          !second.rate->atLeast(*m_standard.rate);
    m_symptoms.wentDown = m_symptoms.wentDown || down;
    m_symptoms.degraded = m_symptoms.degraded || degraded;
    if (nearErrs || farErrs || down || degraded)
        return Signal::Errored;

    if (second.state != PortState::Active || (m_symptoms.degraded && !second.rate))
        return Signal::Unknown;
    const bool nearTells = couldShowErrors(second, End::Near);
    const bool farTells = couldShowErrors(second, End::Far);
    return nearTells && farTells ? Signal::Quiet : Signal::Unknown;
}

} // namespace lt
