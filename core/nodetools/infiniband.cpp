#include "base/clock.h"
#include "base/i18n.h"
#include "link/expected_rate.h"
#include "link/switch_ports.h"
#include "nodetools/script_parts.h"
#include "nodetools/sources.h"
#include "ssh/quote.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt::tools {
namespace {

using formats::PortReport;

/// This many failed samples in a row are silence; fewer are a lossy link.
constexpr int farSilentAfter = 3;
constexpr Seconds switchSurveyPeriod(15);

/// PortCounters, but for those that the 64-bit set has: the narrow ones fill up.
void addPerfquery(Sample& sample, End end, const std::string& origin, Readings plain, Readings extended)
{
    std::erase_if(extended,
                  [](const auto& entry) { return !counterNamed(entry.first) || !entry.second.value; });
    std::erase_if(plain, [&](const auto& entry) { return extended.contains(entry.first); });
    sample.observations.push_back({end, origin, std::move(plain)});
    sample.observations.push_back({end, origin + " -x", std::move(extended)});
}

class InfiniBandSource final : public Source {
public:
    InfiniBandSource(Shell& host, Endpoint port) : m_host(host) { m_description.nearEnd = std::move(port); }

    Sample read(const ReadOptions& options) override
    {
        Sample sample;
        const LinkState before = m_description.link;
        const Ability nearAbility = readNearEnd(sample);
        readFarEnd(sample);
        const LinkState& link = m_description.link;
        if (link.farEnd && !options.brief && (link != before || steadyNow() >= m_surveyAt))
            survey(*link.farEnd);
        m_description.abilities = {
            nearAbility,
            m_lastComplaint.empty()
                ? Ability{Measure::FarCounters, true,
                          i18n("Read with perfquery across the cable, while the link is up.")}
                : Ability{Measure::FarCounters, false,
                          i18n("The far end can't be read, which takes infiniband-diags, "
                               "usually root, and a switch that answers.") +
                              " " + m_lastComplaint},
            noWitness(),
            {Measure::Traffic, false,
             i18n("Only the probe sends InfiniBand test traffic. Symbol errors show on an idle link too.")}};
        if (m_lastComplaint.empty() && !options.brief && hasPlanes())
            m_description.abilities[1] = {Measure::FarCounters, false,
                                          i18n("This link has several parts (planes). The switch's errors "
                                               "are read for the first part only.")};
        sample.description = m_description;
        return sample;
    }

private:
    bool hasPlanes()
    {
        if (!m_hasPlanes)
            m_hasPlanes =
                m_host.ask(std::string(deviceFunctions) + "has_planes " + ssh::shellQuote(nearEnd().device))
                    .ok();
        return *m_hasPlanes;
    }

    const Endpoint& nearEnd() const { return m_description.nearEnd; }

    std::string line(std::string_view tool, std::string_view arguments) const
    {
        return fmt::format("{} -C {} -P {} -t {} {}", tool, ssh::shellQuote(nearEnd().device), nearEnd().port,
                           steadyNow() < m_patientUntil ? 1000 : 150, arguments);
    }

    std::string across(std::string_view query, std::optional<int> port = {}) const
    {
        return line("smpquery",
                    fmt::format("-D {} 0,{} {}", query, nearEnd().port, port ? std::to_string(*port) : ""));
    }

    Ability readNearEnd(Sample& sample)
    {
        const auto said = m_host.run({sysfsLineFor(nearEnd()),
                                      line("smpquery", fmt::format("-D portinfo 0 {}", nearEnd().port)),
                                      line("smpquery", "-D nodeinfo 0")});
        const PortReport sysfs = reportOf(said[0]);
        m_nearInfo = reportOf(said[1]);
        m_localQuery = said[1];
        PortReport port = m_nearInfo.link.state != PortState::Unknown ? m_nearInfo : sysfs;
        if (port.link.state == PortState::Unknown)
            port = reportOf(
                m_host.ask(fmt::format("ibstat {} {}", ssh::shellQuote(nearEnd().device), nearEnd().port)));
        m_description.link = {port.link.state};
        if (port.link.state == PortState::Active || port.link.state == PortState::Training)
            m_description.link.rate = port.link.rate;
        m_description.nearEnd.lid = port.endpoint.lid;
        for (const std::string& guid : {sysfs.endpoint.guid, reportOf(said[2]).endpoint.guid})
            if (!guid.empty())
                m_description.nearEnd.guid = guid;

        if (countsErrors(sysfs.counters)) {
            sample.observations.push_back(
                {End::Near, originOf(nearEnd(), "sysfs " + m_host.boot()), sysfs.counters});
            return {Measure::NearCounters, true, i18n("Read from sysfs about once a second.")};
        }
        const auto counted = m_host.run({line("perfquery", ""), line("perfquery", "-x")});
        const Readings counters = reportOf(counted[0]).counters;
        addPerfquery(sample, End::Near, originOf(nearEnd(), "perfquery " + m_host.boot()), counters,
                     reportOf(counted[1]).counters);
        m_perfqueryWorks = m_perfqueryWorks || countsErrors(counters);
        if (m_perfqueryWorks)
            return {Measure::NearCounters, true, i18n("Read with perfquery about once a second.")};
        // TRANSLATORS: %1 is a clause with its full stop, such as "perfquery fails."
        return {
            Measure::NearCounters, false,
            i18n("The port has no error counters in sysfs, and %1", complaintOf("perfquery", counted[0]))};
    }

    std::optional<Endpoint> findFarEnd()
    {
        const Printed said = m_host.ask(across("nodeinfo"));
        Endpoint found = reportOf(said).endpoint;
        if (found.guid.empty() || found.port == 0) {
            noteFailure("smpquery", said);
            return std::nullopt;
        }
        if (m_farEnd && m_farEnd->lid && m_farEnd->samePortAs(found))
            return m_farEnd;

        // A switch keeps its LID on port 0. The cable may move between the queries.
        const auto more = m_host.run(
            {across("nodedesc"), across("portinfo", found.isSwitch ? 0 : found.port), across("nodeinfo")});
        if (!more[0].ok() || !more[1].ok() || !reportOf(more[2]).endpoint.samePortAs(found)) {
            noteFailure("smpquery", more[1]);
            return std::nullopt;
        }
        const std::string name = reportOf(more[0]).endpoint.node;
        m_farEnd = {.node = name.empty() ? found.guid : name,
                    .port = found.port,
                    .isSwitch = found.isSwitch,
                    .guid = found.guid,
                    .lid = reportOf(more[1]).endpoint.lid};
        return m_farEnd;
    }

    void readFarEnd(Sample& sample)
    {
        LinkState& link = m_description.link;
        if (m_nearInfo.link.state == PortState::Unknown) {
            m_lastComplaint = complaintOf("smpquery", m_localQuery);
            return;
        }
        if (m_failures < farSilentAfter || link.state == PortState::Down)
            m_lastComplaint.clear();
        if (link.state == PortState::Down) {
            m_failures = 0;
            return;
        }
        link.farEnd = findFarEnd();
        if (!link.farEnd || !link.farEnd->lid || link.state != PortState::Active)
            return;

        const Endpoint& far = *link.farEnd;
        const auto address = fmt::format("{} {}", *far.lid, far.port);
        // By directed route, since a fabric of several planes takes no subnet query by LID.
        const auto said = m_host.run({across("portinfo", far.isSwitch ? 0 : far.port),
                                      line("perfquery", address), line("perfquery", "-x " + address)});
        const Readings counters = reportOf(said[1]).counters;
        // The subnet manager may have given that LID to another node.
        if (reportOf(said[0]).endpoint.lid != far.lid || !countsErrors(counters)) {
            m_farEnd.reset();
            return noteFailure("perfquery", said[1]);
        }
        m_failures = 0;
        m_lastComplaint.clear();
        addPerfquery(sample, End::Far, originOf(far, "perfquery"), counters, reportOf(said[2]).counters);
    }

    void noteFailure(std::string_view tool, const Printed& said)
    {
        // The switch may only be slow.
        if (m_description.link.state == PortState::Active)
            m_patientUntil = steadyNow() + Seconds(60);
        if (m_description.link.state == PortState::Active && ++m_failures == farSilentAfter)
            m_lastComplaint = complaintOf(tool, said);
    }

    void survey(const Endpoint& far)
    {
        m_surveyAt = steadyNow() + switchSurveyPeriod;
        std::vector<std::string> lines{across("portinfo", far.port)};
        if (far.isSwitch)
            lines.push_back(line("iblinkinfo", fmt::format("-D 0,{}", nearEnd().port)));
        const auto said = m_host.run(lines);

        std::vector<SwitchPort> ports;
        std::optional<LinkRate> supported;
        for (const PortReport& port : formats::parse(far.isSwitch ? said[1].text : "").ports) {
            if (port.endpoint.guid != far.guid)
                continue;
            if (port.endpoint.port == far.port) {
                supported = port.expectedRate ? port.expectedRate : port.link.rate;
                m_farEnd->label = m_description.link.farEnd->label = port.endpoint.label;
            }
            const auto& beyond = port.link.farEnd;
            ports.push_back({.number = port.endpoint.port,
                             .free = port.link.state == PortState::Down && port.physicalState == "polling",
                             .neighbour = beyond ? beyond->node : "",
                             .rate = port.link.state == PortState::Active ? port.link.rate : std::nullopt});
        }
        // A survey that was lost on the way changes nothing.
        const bool sameSwitch = std::exchange(m_surveyedGuid, far.guid) == far.guid;
        if (sameSwitch && ports.empty() && !m_description.switchPorts.empty())
            return;
        markHosts(ports, sameSwitch ? m_surveyed : std::vector<SwitchPort>());
        m_surveyed = ports;
        m_description.switchPorts = asOnThePanel(std::move(ports), {nearEnd().guid});
        expect(supported, {{m_nearInfo.enabledRate, reportOf(said[0]).enabledRate}}, far.port);
    }

    /// iblinkinfo doesn't tell a host from a switch, so each new neighbour is asked.
    void markHosts(std::vector<SwitchPort>& ports, const std::vector<SwitchPort>& before)
    {
        std::vector<SwitchPort*> fresh;
        std::vector<std::string> lines;
        for (SwitchPort& port : ports) {
            const auto known = std::find_if(before.begin(), before.end(), [&](const SwitchPort& each) {
                return each.number == port.number && each.neighbour == port.neighbour;
            });
            if (known != before.end()) {
                port.leadsToHost = known->leadsToHost;
                port.neighbourGuid = known->neighbourGuid;
            } else if (port.rate) {
                fresh.push_back(&port);
                lines.push_back(
                    line("smpquery", fmt::format("-D nodeinfo 0,{},{}", nearEnd().port, port.number)));
            }
        }
        const auto said = m_host.run(lines);
        for (std::size_t index = 0; index < fresh.size(); ++index) {
            const Endpoint neighbour = reportOf(said[index]).endpoint;
            fresh[index]->leadsToHost = said[index].ok() && !neighbour.isSwitch;
            fresh[index]->neighbourGuid = neighbour.guid;
        }
    }

    void expect(const std::optional<LinkRate>& supported, const PerEnd<std::optional<LinkRate>>& enabled,
                int farPort)
    {
        if (!m_description.link.rate)
            return;
        auto expected = expectRateFromBest(supported, enabled, *m_description.link.rate,
                                           surroundingsOf(farPort, m_description.switchPorts));
        if (!expected.rate)
            return;
        m_description.expectedRate = expected.rate;
        m_description.rateLimitedAt = std::move(expected.limitedAt);
    }

    Shell& m_host;
    std::optional<bool> m_hasPlanes;
    LinkDescription m_description;
    PortReport m_nearInfo;
    Printed m_localQuery;
    bool m_perfqueryWorks = false;
    std::optional<Endpoint> m_farEnd;
    int m_failures = 0;
    Instant m_patientUntil;
    std::string m_lastComplaint; ///< Empty while the far end counts as readable.
    std::string m_surveyedGuid;
    std::vector<SwitchPort> m_surveyed; ///< As the switch told them.
    Instant m_surveyAt;
};

} // namespace

std::unique_ptr<Source> openInfiniBand(Machines& machines, const Port& port)
{
    // The probe asks the same questions itself.
    if (port.summary.fabric != Fabric::InfiniBand || port.byProbe)
        return nullptr;
    return std::make_unique<InfiniBandSource>(machines.host(), port.summary.endpoint);
}

} // namespace lt::tools
