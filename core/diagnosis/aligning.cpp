#include "diagnosis/aligning.h"

#include <algorithm>
#include <map>

namespace lt {
namespace {

Instant wholeSecond(Instant at)
{
    return std::chrono::floor<Seconds>(at);
}

/// Adds `share` of what `part` counted.
void absorb(Interval& whole, const Interval& part, double share)
{
    if (part.state != PortState::Unknown)
        whole.state = whole.state == PortState::Unknown ? part.state : std::min(whole.state, part.state);
    if (part.rate && (!whole.rate || !part.rate->atLeast(*whole.rate)))
        whole.rate = part.rate;
    for (const End end : valuesOf<End>()) {
        EndChange& sum = whole.ends[end];
        const EndChange& more = part.ends[end];
        for (const auto& [name, rise] : more.rises)
            sum.rises.add(name,
                          share >= 1 ? rise : static_cast<std::uint64_t>(static_cast<double>(rise) * share));
        if (sum.read)
            std::erase_if(sum.unknown, [&](const std::string& name) { return more.knows(name); });
        else
            sum.unknown = more.unknown;
        sum.read = sum.read || more.read;
        sum.stated = sum.stated || more.stated;
    }
}

} // namespace

std::vector<Interval> aligned(std::span<const Interval> intervals, const Standard& standard)
{
    const auto staysWhole = [&](const Interval& each) {
        return each.isSecond() || assess(each, standard).errored();
    };
    std::map<Instant, Interval> pieces; // by their start; the last only marks the end
    for (const Interval& each : intervals) {
        const Instant from = wholeSecond(each.from);
        pieces[from];
        pieces[std::max(wholeSecond(each.until()), from + Seconds(1))];
    }
    for (const Interval& each : intervals)
        if (each.seconds() > 1 && staysWhole(each))
            pieces.erase(pieces.upper_bound(each.from), pieces.lower_bound(wholeSecond(each.until())));

    const auto pieceAt = [&](Instant at) { return std::prev(pieces.upper_bound(at)); };
    for (const Interval& each : intervals) {
        if (staysWhole(each)) {
            absorb(pieceAt(each.from)->second, each, 1);
            continue;
        }
        for (auto piece = pieceAt(each.from); piece->first < wholeSecond(each.until()); ++piece)
            absorb(piece->second, each,
                   std::chrono::duration<double>(std::next(piece)->first - piece->first) /
                       std::max<Milliseconds>(each.length, Seconds(1)));
    }

    std::vector<Interval> inOrder;
    for (auto& [from, piece] : pieces) {
        if (!inOrder.empty())
            inOrder.back().length = from - inOrder.back().from;
        inOrder.emplace_back(std::move(piece)).from = from;
    }
    if (!inOrder.empty())
        inOrder.pop_back();
    return inOrder;
}

} // namespace lt
