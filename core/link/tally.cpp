#include "link/tally.h"

#include <algorithm>

namespace lt {
namespace {

bool spans(Instant from, Instant until, Instant second)
{
    return from <= second && second + Seconds(1) <= until;
}

} // namespace

Tally::OpenSecond& Tally::secondAt(Instant at)
{
    // News from another thread may be stamped just before a second that has closed.
    return m_open[std::max<Instant>(std::chrono::floor<Seconds>(at), m_closedUntil)];
}

void Tally::expect(End end, const Readings& readings)
{
    for (const auto& [name, reading] : readings)
        m_tracks[end][name].physical = isPhysical(name);
}

void Tally::add(Instant at, const LinkState& link)
{
    Second& second = secondAt(at).second;
    if (link.state == PortState::Unknown)
        return;
    second.state = second.state == PortState::Unknown ? link.state : std::min(second.state, link.state);
    if (link.rate && (!second.rate || !link.rate->atLeast(*second.rate)))
        second.rate = link.rate;
}

void Tally::breakRun(End end, const std::string& name, Track& track, Instant at)
{
    for (auto& [from, open] : m_open)
        if (spans(track.exactSince, track.at, from))
            open.covered[end].insert(name);
    track.exactSince = at;
}

void Tally::add(Instant at, End end, const std::string& origin, const Readings& readings)
{
    EndSecond& second = secondAt(at).second.ends[end];
    for (const auto& [name, reading] : readings) {
        if (!counterNamed(name))
            continue;
        Track& track = m_tracks[end][name];
        const bool continues = track.origin == origin && at - track.at <= longestGap;
        const Rise rise = continues ? riseBetween(track.reading, reading) : Rise{};
        if (rise.atLeast > 0)
            second.rises[name] += rise.atLeast;
        if (!rise.exact)
            breakRun(end, name, track, at);
        track = {isPhysical(name), origin, reading, at, track.exactSince};
    }
}

bool Tally::awaitsReading(Instant until, Instant now) const
{
    for (const auto& tracks : m_tracks.values)
        for (const auto& [name, track] : tracks)
            if (track.physical && track.reading.value && track.at < until && now - track.at <= longestGap)
                return true;
    return false;
}

std::vector<std::pair<Instant, Second>> Tally::close(Instant now)
{
    std::vector<std::pair<Instant, Second>> closed;
    while (!m_open.empty()) {
        auto& [from, open] = *m_open.begin();
        const Instant until = from + Seconds(1);
        if (now < until || awaitsReading(until, now))
            break;
        for (const End end : valuesOf<End>()) {
            EndSecond& second = open.second.ends[end];
            for (const auto& [name, track] : m_tracks[end]) {
                if (!track.physical)
                    continue;
                if (spans(track.exactSince, track.at, from) || open.covered[end].contains(name))
                    second.read = true;
                else
                    second.unknown.push_back(name);
            }
            if (!second.read)
                second.unknown.clear();
        }
        closed.emplace_back(from, std::move(open.second));
        m_closedUntil = until;
        m_open.erase(m_open.begin());
    }
    return closed;
}

} // namespace lt
