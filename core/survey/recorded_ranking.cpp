#include "survey/recorded_ranking.h"

#include "base/host_name.h"
#include "base/text.h"
#include "monitoring/archive.h"
#include "records/case_index.h"
#include "survey/hosts.h"
#include "survey/suspects.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace lt::survey {
namespace {

using monitoring::PortKind;
using monitoring::PortName;
using monitoring::Uplink;

/// Keeps a query of 90 days well within Prometheus's limit of samples.
constexpr std::size_t hostsInAQuery = 16;
/// What every link is allowed. Prometheus doesn't tell a link's own limit.
constexpr double allowedErrorsPerHour = 0.5;

struct KnownHost {
    std::string login;
    std::vector<std::string> instances;
    std::vector<Uplink> uplinks;
    std::vector<Instant> handledAt;
};

/// Many adapters call themselves "node02 HCA-1", which names no device.
PortName adapterOf(const Uplink& uplink, const KnownHost& host, const monitoring::Recorded& node)
{
    std::vector<PortName> adapters;
    for (const auto& [port, tracks] : node.ports) {
        if (port.kind != PortKind::Adapter || port.port != uplink.adapterPort)
            continue;
        if (port.device == splitAt(uplink.adapter, ' ').second)
            return port;
        adapters.push_back(port);
    }
    return adapters.size() == 1 && host.uplinks.size() == 1
               ? adapters.front()
               : PortName{PortKind::Adapter, uplink.adapterGuid, uplink.adapterPort};
}

void judgeByRecord(RankedLink& link, const DropAccount& account)
{
    link.flaps = account.unexplained().drops;
    link.linkDowns = account.drops;
    link.errors = account.monitored ? account.monitored->errors.value_or(0) : 0;
    link.onRecord = accountText(account, {}, {});
    const double hours = account.hours.value_or(0);
    const auto errors = static_cast<double>(link.errors);
    if (link.flaps > 0 || account.erredLately(allowedErrorsPerHour) ||
        errors > allowedErrorsPerHour * std::max(hours, 24.0)) {
        link.trouble = Trouble::Physical;
        link.weight = weightOfAFlap * static_cast<double>(link.flaps) + errors;
    } else if (!account.whyUnknown.empty()) {
        link.trouble = Trouble::Unknown;
    } else if (const auto& gaps = account.monitored->gaps; !gaps.empty()) {
        // A node that fell silent may have lost this very link.
        const Period whole = account.monitored->period;
        const bool silent =
            gaps.back().until == whole.until && whole.until - gaps.back().from > std::chrono::hours(1);
        if (silent)
            link.trouble = Trouble::Unknown;
    }
}

class RecordReader {
public:
    RecordReader(const Request& request, const std::stop_token& stop)
        : m_request(request), m_archive({request.prometheus, stop}, *request.days, steadyNow())
    {
        m_ranking.fromPrometheus = true;
    }

    /// Those that Prometheus has. The rest are listed as unreachable.
    Result<std::vector<KnownHost>> find(const std::vector<std::string>& logins)
    {
        const auto instances = m_archive.instances();
        if (!instances)
            return failure(instances.error());
        const auto uplinks = m_request.access.device.empty() ? m_archive.uplinks() : std::vector<Uplink>();
        if (!uplinks)
            return failure(uplinks.error());
        std::map<std::string, KnownHost> byName;
        for (const Uplink& uplink : *uplinks)
            byName[shortNameOf(splitAt(uplink.adapter, ' ').first)].uplinks.push_back(uplink);
        records::CaseIndex index(m_request.caseFolders);
        index.finish();
        for (const records::Cases cases = index.cases(); const records::CaseSummary& each : *cases) {
            if (each.simulated || each.ends.empty() || each.ends.front().isSwitch)
                continue;
            auto& times = byName[shortNameOf(each.ends.front().node)].handledAt;
            times.insert(times.end(), each.handledAt.begin(), each.handledAt.end());
        }

        std::vector<KnownHost> hosts;
        for (const std::string& login : logins) {
            KnownHost host = byName[shortNameOf(login)];
            const auto found = instances->of(login);
            host.login = login;
            host.instances = found.value_or(std::vector<std::string>());
            if (found || !host.uplinks.empty())
                hosts.push_back(std::move(host));
            else
                m_ranking.unreachable.push_back({login, found.error().text()});
        }
        if (hosts.empty())
            return failure(i18n("Prometheus has none of these hosts."),
                           i18nc("a host, and what is wrong with it", "%1: %2", logins.front(),
                                 m_ranking.unreachable.front().why));
        return hosts;
    }

    Result<> read(std::span<const KnownHost> hosts)
    {
        const std::string& only = m_request.access.device;
        monitoring::Wanted interfaces{PortKind::Interface, {}, only, {}};
        monitoring::Wanted switches{PortKind::Switch, {}, {}, {}};
        for (const KnownHost& host : hosts) {
            interfaces.owners.insert(interfaces.owners.end(), host.instances.begin(), host.instances.end());
            for (const Uplink& uplink : host.uplinks) {
                switches.owners.push_back(uplink.switchPort.device);
                switches.ports.push_back(std::to_string(uplink.switchPort.port));
            }
        }
        std::vector wanted{interfaces, switches};
        if (only.empty())
            wanted.push_back({PortKind::Adapter, interfaces.owners, {}, {}});
        return m_archive.read(wanted).map([&](const auto& read) {
            for (const KnownHost& host : hosts)
                addHost(host, read);
        });
    }

    Ranking ranking() const
    {
        Ranking ranked = m_ranking;
        for (RankedLink& link : ranked.links) {
            if (link.trouble || 2 * m_timeRead[link.id] >= ranked.seconds)
                continue;
            link.trouble = Trouble::Unknown;
            ++ranked.troubled;
        }
        std::ranges::stable_sort(ranked.links, {}, [](const RankedLink& link) {
            return std::pair(std::find(worstFirst.begin(), worstFirst.end(), link.trouble), -link.weight);
        });
        findSuspects(ranked);
        if (m_sharing > 0)
            ranked.notes.push_back(i18np("%1 link dropped together with many others, as when a switch "
                                         "restarts. Such drops don't count.",
                                         "%1 links dropped together with many others, as when a switch "
                                         "restarts. Such drops don't count.",
                                         m_sharing));
        if (const std::string doubt = m_archive.doubtAboutSharedDrops(); !doubt.empty())
            ranked.notes.push_back(doubt);
        return ranked;
    }

private:
    void addHost(const KnownHost& host, const std::map<std::string, monitoring::Recorded>& read)
    {
        monitoring::Recorded node = recordedOf(read, host.instances);
        std::map<PortName, const Uplink*> uplinkOf;
        for (const Uplink& uplink : host.uplinks)
            uplinkOf[adapterOf(uplink, host, node)] = &uplink;
        for (const auto& [port, uplink] : uplinkOf)
            node.ports.try_emplace(port);
        if (node.ports.empty())
            m_ranking.unreachable.push_back({host.login, i18n("Prometheus has no counters of its ports.")});

        const monitoring::Excuses excuses{
            monitoring::restartsIn(node.bootTimes), host.handledAt,
            std::bind_front(&monitoring::Archive::droppedWithOthers, &m_archive)};
        for (const auto& [port, tracks] : node.ports) {
            const Uplink* uplink = uplinkOf[port];
            std::map<PortName, monitoring::Tracks> ends{{port, tracks}};
            if (const auto far = uplink ? read.find(uplink->switchPort.device) : read.end();
                far != read.end() && far->second.ports.contains(uplink->switchPort))
                ends.insert(*far->second.ports.find(uplink->switchPort));
            addLink(host, port, uplink, pastOf(ends, excuses, m_archive.now()));
            if (node.bootTimes.empty() && m_ranking.links.back().flaps > 0)
                m_ranking.links.back().onRecord +=
                    " " + i18n("Prometheus doesn't tell when the node restarted, so these may be restarts.");
            m_ranking.farEndsUntried += ends.size() == 1 ? 1 : 0;
        }
    }

    void addLink(const KnownHost& host, const PortName& port, const Uplink* uplink, monitoring::LinkPast past)
    {
        const auto endAt = [&](Node node, const PortName& name) {
            const auto [known, isNew] = m_nodes.try_emplace({node.name, name.device}, m_ranking.nodes.size());
            if (isNew)
                m_ranking.nodes.push_back(std::move(node));
            RankedEnd end{{known->second, name.port}, std::move(past.counts[name])};
            std::erase_if(end.counts, [](const auto& count) { return count.second == 0; });
            return end;
        };
        const std::string guid = uplink ? printableLine(uplink->adapterGuid) : "";
        const std::string device = printableLine(port.device);
        RankedLink link{.id = m_ranking.links.size(),
                        .fabric = port.kind == PortKind::Interface ? Fabric::Ethernet : Fabric::InfiniBand,
                        .a = endAt({withoutUser(host.login), device == guid ? "" : device, guid}, port)};
        if (uplink)
            link.b =
                endAt({printableLine(uplink->switchName), {}, printableLine(uplink->switchPort.device), true},
                      uplink->switchPort);
        judgeByRecord(link, past.account);
        if (const auto& monitored = past.account.monitored)
            m_ranking.seconds = std::clamp<Seconds>(
                std::chrono::ceil<Seconds>(monitored->period.until - monitored->period.from),
                m_ranking.seconds, std::chrono::days(*m_request.days));
        m_timeRead.emplace_back(std::llround(past.account.hours.value_or(0) * 3600));
        m_sharing += past.sharedDrops.empty() ? 0 : 1;
        m_ranking.troubled += link.trouble ? 1 : 0;
        m_ranking.links.push_back(std::move(link));
    }

    const Request& m_request;
    monitoring::Archive m_archive;
    Ranking m_ranking;
    std::map<std::pair<std::string, std::string>, std::size_t> m_nodes;
    std::vector<Seconds> m_timeRead; ///< By link.
    std::size_t m_sharing = 0;
};

} // namespace

Result<> rankByRecord(SurveyState& state, const std::vector<std::string>& hosts, const std::stop_token& stop)
{
    state.tell(i18n("Asking Prometheus"));
    RecordReader reader(state.request, stop);
    const auto known = reader.find(hosts);
    if (!known)
        return failure(known.error());
    for (std::size_t done = 0; done < known->size();) {
        const auto some = std::span(*known).subspan(done, std::min(hostsInAQuery, known->size() - done));
        if (auto read = reader.read(some); !read)
            return read;
        done += some.size();
        Ranking ranking = reader.ranking();
        state.update([&] {
            state.recorded = std::move(ranking);
            state.status.fraction = static_cast<double>(done) / static_cast<double>(known->size());
            state.status.grew = true;
        });
    }
    return {};
}

} // namespace lt::survey
