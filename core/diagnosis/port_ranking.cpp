#include "diagnosis/port_ranking.h"

#include "base/i18n.h"
#include "base/text.h"

#include "diagnosis/limits.h"
#include <algorithm>
#include <cmath>

namespace lt {
namespace {

constexpr std::uint64_t mostDropsOfRestarts = 3;

struct Scored {
    double score = 0;
    std::string reason;
};

std::uint64_t physicalTotal(const Readings& readings)
{
    std::uint64_t total = 0;
    for (const auto& [name, reading] : readings)
        if (isPhysical(name) && name != counter::linkDowned) // reboots raise that one
            total += std::min<std::uint64_t>(reading.value.value_or(0), 1'000'000'000'000);
    return total;
}

Scored scored(const PortSummary& port, const std::vector<PortSummary>& all)
{
    const auto nearErrors = physicalTotal(port.totals[End::Near]);
    const auto farErrors = physicalTotal(port.totals[End::Far]);
    const auto& rate = port.link.rate;
    // Where the ends couldn't be asked, another adapter of the same model is the only guide.
    const auto isWider = [&](const PortSummary& other) {
        return other.fabric == port.fabric && other.link.rate &&
               other.link.rate->laneMbps == rate->laneMbps && other.link.rate->lanes > rate->lanes &&
               other.endpoint.identity.partNumber == port.endpoint.identity.partNumber;
    };
    if (rate && port.fabric == Fabric::InfiniBand &&
        (port.expectedLanes ? rate->lanes < *port.expectedLanes
                            : rate->lanes == 1 || std::ranges::any_of(all, isWider)))
        return {5, i18n("runs at only %1", rateText(*rate, port.fabric))};
    if (const auto errors = nearErrors + farErrors; errors > 0) {
        const std::string where = nearErrors == 0          ? i18n("at the far end")
                                  : farErrors > 0          ? i18n("at both ends")
                                  : port.endpoint.isSwitch ? i18n("at the near end")
                                                           : i18n("at the node's end");
        return {2 + std::log10(static_cast<double>(errors)),
                // TRANSLATORS: %2 is a place like "at the far end".
                i18np("%1 error %2 since the counters were last cleared",
                      "%1 errors %2 since the counters were last cleared", errors, where)};
    }
    double rawRate = 0;
    std::uint64_t drops = 0;
    for (const Readings& totals : port.totals.values) {
        Rises sinceCleared;
        for (const auto& [name, reading] : totals)
            sinceCleared.add(name, reading.value.value_or(0));
        rawRate = std::max(rawRate, fecCountsIn(sinceCleared).rawRate().value_or(0));
        drops = std::max(drops, sinceCleared.of(counter::linkDowned));
    }
    if (rawRate > Limits().marginFor(port.fabric, "").rawRate)
        return {1.9, i18n("no errors, but a raw bit error rate of %1", errorRateText(rawRate))};
    if (drops > mostDropsOfRestarts && port.link.state == PortState::Active)
        return {1.8 - 1 / static_cast<double>(drops),
                i18n("no errors, but %1 link drops since the counters were last cleared", drops)};
    if (port.link.state == PortState::Training)
        return {1.5, i18n("has a signal, but is not active")};
    // A fabric's port without a link is a likelier subject than an Ethernet port without a fault.
    const double unremarkable = port.fabric == Fabric::Ethernet ? -2 : 0;
    // Many adapters have a second port that was never cabled, so being down is weak evidence.
    if (port.link.state != PortState::Active)
        return {unremarkable - 1, i18n("no link: not cabled, or dead")};
    return {unremarkable,
            port.totals[End::Near].empty() ? i18n("counters can't be read") : i18n("no errors counted")};
}

} // namespace

std::vector<RankedPort> rankPorts(const std::vector<PortSummary>& ports)
{
    std::vector<std::pair<double, RankedPort>> byScore;
    for (const PortSummary& port : ports) {
        auto [score, reason] = scored(port, ports);
        byScore.push_back({score, {port, score > 0, std::move(reason)}});
    }
    std::stable_sort(byScore.begin(), byScore.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    std::vector<RankedPort> ranked;
    ranked.reserve(byScore.size());
    for (auto& each : byScore)
        ranked.push_back(std::move(each.second));
    return ranked;
}

bool namesLink(const std::string& device, int port, const Endpoint& nearEnd,
               const std::optional<Endpoint>& farEnd)
{
    const auto names = [&](const Endpoint& end) {
        return !device.empty() && (port == 0 || port == end.port) &&
               (device == end.device || device == end.guid || (end.isSwitch && device == end.node));
    };
    return names(nearEnd) || (nearEnd.isSwitch && farEnd && names(*farEnd));
}

} // namespace lt
