#include "wizard/time_away.h"

#include "base/i18n.h"
#include "casefile/naming.h"
#include "wizard/drop_counters.h"

#include <algorithm>

namespace lt {
namespace {

/// A counter that was cleared long ago may have passed its old value since. Its age shows that.
bool ageShowsClear(const Observation& before, const Observation& after)
{
    const auto then = valueIn(before, counter::age);
    const auto now = valueIn(after, counter::age);
    const auto away = static_cast<double>((after.at - before.at).count());
    return then && now && (*now < *then || (*now != *then && static_cast<double>(*now) < 0.9 * away));
}

} // namespace

TimeAway timeAway(const CaseRecord& record, const std::vector<Observation>& counters, Instant now)
{
    const Watch& watch = record.openWatch()->watch;
    TimeAway away{{.state = record.link().state,
                   .from = watch.readAt,
                   .length = std::clamp<Milliseconds>(now - watch.readAt, Seconds(1), longestInterval)}};
    bool compared = false;
    bool restarted = false;
    for (const Observation& after : counters) {
        const auto before = std::ranges::find(watch.counters, after.end, &Observation::end);
        if (before == watch.counters.end())
            continue;
        compared = true;
        const EndChange& change = away.interval.ends[after.end] = between(*before, after);
        away.drops = std::max(away.drops, change.rises.of(counter::linkDowned));
        const std::string end = endText(record, after.end);
        if (before->origin != after.origin) {
            restarted = true;
            away.doubt = i18n("%1 was restarted, or its port is read in another way than before.", end);
        } else if (after.readings.at(std::string(counter::linkDowned)).saturated()) {
            away.doubt = i18n("The drop counter of %1 is full.", end);
        } else if (away.doubt.empty() &&
                   (!change.knows(counter::linkDowned) || ageShowsClear(*before, after))) {
            away.doubt = i18n("The counters of %1 were cleared.", end);
        }
    }
    // The other end counts a restart too.
    constexpr std::uint64_t dropsOfARestart = 3;
    if (restarted)
        away.drops -= std::min(away.drops, dropsOfARestart);
    if (!compared)
        away.doubt = i18n("No counter of the link's drops could be read both times.");
    if (record.link().state != PortState::Active && away.drops == 0) {
        away.drops = 1;
        away.doubt = i18n("The link is down now.");
    }
    return away;
}

} // namespace lt
