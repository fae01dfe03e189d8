#include "work/work_rows.h"

#include "base/files.h"
#include "base/host_name.h"
#include "base/i18n.h"
#include "base/numbers.h"
#include "base/text.h"
#include "survey/hosts.h"
#include "survey/name_order.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace lt::work {
namespace {

using records::CaseSummary;

/// The far end says nothing: a cable may have been moved to the port that another has left.
bool isCaseOf(const CaseSummary& summary, const Item& item)
{
    if (summary.verdictAt && *summary.verdictAt < item.addedAt)
        return false;
    const bool onItsHost = sameHost(summary.host, item.target.host);
    if (item.ends.empty() || summary.ends.empty())
        return onItsHost;
    const Endpoint& listed = item.ends.front();
    const Endpoint& found = summary.ends.front();
    if (!listed.guid.empty() && !found.guid.empty())
        return listed.samePortAs(found);
    return onItsHost &&
           (found.device.empty() || (listed.device == found.device && listed.port == found.port));
}

/// On the port page, the user may have chosen another port than the row's.
bool isStartedFrom(const CaseSummary& summary, const Item& item)
{
    const auto guidIsKnown = [](const std::vector<Endpoint>& ends) {
        return !ends.empty() && !ends.front().guid.empty();
    };
    return pathText(summary.path) == item.caseFile &&
           (!guidIsKnown(item.ends) || !guidIsKnown(summary.ends) ||
            item.ends.front().samePortAs(summary.ends.front()));
}

} // namespace

LiveCase caseAtRest(const CaseSummary& summary, Instant now)
{
    const Standing standing = summary.problem                                ? Standing::Stopped
                              : summary.verdict == VerdictKind::Inconclusive ? Standing::Unsolved
                              : summary.state == CaseState::Finished         ? Standing::Finished
                              : summary.state == CaseState::Open             ? Standing::Paused
                              : summary.state == CaseState::NeedsHands       ? Standing::NeedsHands
                              : summary.watchUntil <= now                    ? Standing::WatchDue
                                                                             : Standing::OnWatch;
    return {summary, standing,
            standing == Standing::WatchDue ? i18n("The time of the watch is over. Recheck it.")
                                           : summary.headline};
}

std::string standingText(Standing standing)
{
    switch (standing) {
    case Standing::NeedsHands:
        return i18n("Needs hands");
    case Standing::Stopped:
        return i18nc("a case, by a failure", "Stopped");
    case Standing::Concluded:
        return i18n("Verdict ready");
    case Standing::WatchDue:
        return i18n("Recheck due");
    case Standing::Unsolved:
        return i18n("Not solved");
    case Standing::Paused:
        return i18n("Not connected");
    case Standing::ToStart:
        return i18n("Not started");
    case Standing::Testing:
        return i18nc("a case's state", "Testing");
    case Standing::OnWatch:
        return i18n("On watch");
    case Standing::Finished:
        break;
    }
    return i18nc("a case's state", "Finished");
}

const std::vector<Endpoint>& Row::ends() const
{
    return summary && summary->ends.size() >= item.ends.size() ? summary->ends : item.ends;
}

const Places& Row::places() const
{
    return summary && summary->places != Places() ? summary->places : item.places;
}

std::string Row::nearText() const
{
    return ends().empty() || (summary && summary->byPhone) ? withoutUser(item.target.host)
                                                           : endpointText(ends().front());
}

std::string Row::farText() const
{
    const Places& known = places();
    return ends().size() > 1         ? endpointText(ends()[1])
           : known.portLabel.empty() ? known.switchName
                                     : i18n("%1 port %2", known.switchName, known.portLabel);
}

std::string Row::owner() const
{
    return item.owner.empty() && summary && summary->paperwork.contains("technician")
               ? summary->paperwork.at("technician")
               : item.owner;
}

std::string Row::walkingKey() const
{
    const Place& place = places().ends[End::Near];
    // "U31", "31-32".
    const auto digits = piecesOf(place.unit, "Uu -/.,");
    const int unit = digits.empty() ? 0 : numberWithin(digits.front(), 0, 999).value_or(0);
    return fmt::format("{:d}{}\1{:03}{}", place.rack.empty(), survey::sortKeyOf(lowerCase(place.rack)),
                       999 - unit, survey::sortKeyOf(nearText()));
}

std::vector<CaseSummary> casesFor(const WorkList& list, const std::vector<CaseSummary>& all)
{
    std::set<std::string_view> files;
    Instant earliest = Instant::max();
    for (const Item& item : list.items) {
        files.insert(item.caseFile);
        earliest = std::min(earliest, item.addedAt);
    }
    std::vector<CaseSummary> some;
    std::ranges::copy_if(all, std::back_inserter(some), [&](const CaseSummary& each) {
        return files.contains(pathText(each.path)) ||
               (!each.simulated && !each.problem && each.verdictAt.value_or(earliest) >= earliest);
    });
    return some;
}

std::vector<Row> rowsOf(const WorkList& list, const std::vector<CaseSummary>& stored,
                        const std::vector<LiveCase>& live, Instant now)
{
    // Of several cases on one link, the first is its own: a live one, or else the latest that is unfinished.
    std::vector<LiveCase> cases = live;
    for (const bool finished : {false, true})
        for (const CaseSummary& each : stored)
            if (each.verdict.has_value() == finished && std::ranges::none_of(live, [&](const LiveCase& open) {
                    return open.summary.path.native() == each.path.native();
                }))
                cases.push_back(caseAtRest(each, now));

    std::vector<Row> rows;
    rows.reserve(list.items.size());
    for (const Item& item : list.items)
        rows.push_back({.item = item, .due = item.finding});
    std::vector<bool> used(cases.size());
    const auto join = [&](Row& row, std::size_t index) {
        const LiveCase& found = cases[index];
        row = {std::move(row.item), found.summary, index < live.size(), found.standing,
               found.due,           found.since,   row.listed};
        used[index] = true;
    };
    const auto joinWhere = [&](const auto& fits) {
        for (Row& row : rows)
            for (std::size_t index = 0; !row.summary && index < cases.size(); ++index)
                if (!used[index] && fits(cases[index].summary, row.item))
                    join(row, index);
    };
    joinWhere(isStartedFrom);
    joinWhere(isCaseOf);
    for (std::size_t index = 0; index < cases.size(); ++index)
        if (const CaseSummary& summary = cases[index].summary;
            !used[index] &&
            (index < live.size() ||
             (!summary.verdict && std::ranges::count(list.takenOff, pathText(summary.path)) == 0)))
            join(rows.emplace_back(Row{.item = itemFor(summary), .listed = false}), index);

    std::multimap<std::string, Row> walk;
    for (Row& row : rows) {
        std::string key = row.walkingKey();
        walk.emplace(std::move(key), std::move(row));
    }
    std::ranges::transform(walk, rows.begin(), [](auto& entry) { return std::move(entry.second); });
    return rows;
}

std::set<std::string> finishedAmong(const std::vector<Row>& rows)
{
    std::set<std::string> keys;
    for (const Row& row : rows)
        if (row.standing == Standing::Finished)
            keys.insert(row.item.key());
    return keys;
}

const Row* nextForHands(const std::vector<Row>& rows)
{
    const Row* next = nullptr;
    for (const Row& row : rows)
        if (row.live && row.standing <= Standing::Concluded &&
            (!next || std::pair(row.standing, row.since) < std::pair(next->standing, next->since)))
            next = &row;
    return next;
}

} // namespace lt::work
