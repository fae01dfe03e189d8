#include "base/i18n.h"
#include "base/numbers.h"
#include "base/random_digits.h"
#include "base/text.h"
#include "nodetools/sources.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt::tools {
namespace {

using formats::PortReport;

/// "Very good". The vendor's own thresholds flag anything less.
constexpr int leastSoundQuality = 4;
constexpr int omniPathLanes = 4;
constexpr int unansweredAfter = 3;

class OmniPathSource final : public Source {
public:
    OmniPathSource(Shell& host, Endpoint port)
        : m_host(host), m_port(std::move(port)),
          // The tools count adapters from 1, and the kernel from 0.
          m_address(fmt::format(
              "-h {} -p {}",
              numberIn<std::uint16_t>(m_port.device.substr(m_port.device.rfind('_') + 1)).value_or(0) + 1,
              m_port.port))
    {
    }

    Sample read(const ReadOptions&) override
    {
        const auto said = m_host.run({sysfsLineFor(m_port), "opainfo " + m_address, portStatusLine("")});
        const PortReport sysfs = reportOf(said[0]);
        const PortReport info = reportOf(said[1]);
        const PortReport status = reportOf(said[2]);
        Sample sample{{.fabric = Fabric::OmniPath,
                       .nearEnd = m_port,
                       .link = linkOf(info.link.state == PortState::Unknown ? sysfs : info)}};
        LinkDescription& description = sample.description;
        const bool active = description.link.state == PortState::Active;
        if (description.link.rate)
            description.expectedRate = {omniPathLanes, description.link.rate->laneMbps};

        const bool queried = countsErrors(status.counters);
        const std::string way = queried ? "opapmaquery" : "sysfs";
        observe(sample, End::Near, originOf(m_port, way + " " + m_host.boot()), queried ? status : sysfs,
                status.margin.linkQuality ? status.margin.linkQuality : info.margin.linkQuality);
        description.abilities = {
            queried || countsErrors(sysfs.counters)
                ? Ability{Measure::NearCounters, true,
                          i18n("Read from %1 about once a second, leaving out what rises on a healthy link.",
                               way)}
                : Ability{Measure::NearCounters, false, complaintOf("opapmaquery", said[2])},
            active ? readFarEnd(sample) : m_farAbility,
            noWitness(),
            {Measure::Traffic, false,
             i18n("Only the probe sends Omni-Path test traffic. The link's quality shows on an idle link "
                  "too.")}};
        return sample;
    }

private:
    std::string portStatusLine(std::string_view target) const
    {
        return fmt::format("opapmaquery {} -o getportstatus {}", m_address, target);
    }

    std::string acrossLine(std::string_view query) const
    {
        return fmt::format("opasmaquery {} -o {} {}", m_address, query, m_port.port);
    }

    /// A link that has dropped a lane in one direction stays up, and is as good as that direction.
    static LinkState linkOf(const PortReport& report)
    {
        LinkState link{report.link.state,
                       report.link.state == PortState::Active ? report.link.rate : std::nullopt};
        for (const auto& lanes : {report.margin.lanesSending, report.margin.lanesReceiving})
            if (link.rate && lanes > 0)
                link.rate->lanes = std::min(link.rate->lanes, *lanes);
        return link;
    }

    void observe(Sample& sample, End end, const std::string& origin, PortReport report,
                 std::optional<int> quality)
    {
        report.fabric = Fabric::OmniPath;
        sample.observations.push_back({end, origin, formats::evidenceIn(report)});
        // 0 is a link that is down, which tells nothing of its signal.
        if (sample.description.link.state == PortState::Active && quality > 0) {
            m_poorReadings[end] += *quality < leastSoundQuality ? 1 : 0;
            sample.observations.push_back(
                {end, origin + " quality " + m_run, {{"poor_link_quality", {m_poorReadings[end]}}}});
        }
    }

    Ability readFarEnd(Sample& sample)
    {
        const Printed node = m_host.ask(acrossLine("nodeinfo"));
        Endpoint far{.port = decimalOrHexIn<std::uint16_t>(wordAfter(node.text, "PortNum:")).value_or(0),
                     .isSwitch = wordAfter(node.text, "Type:") == "SW",
                     .guid = wordAfter(node.text, "NodeGuid:")};
        if (far.port == 0 || far.guid.empty())
            return unanswered("opasmaquery", node);

        // A switch keeps its LID on port 0.
        const auto more = m_host.run(
            {acrossLine("nodedesc"), acrossLine(fmt::format("portinfo -m {}", far.isSwitch ? 0 : far.port))});
        const auto name = piecesOf(more[0].text, "\n");
        far.lid = decimalOrHexIn<int>(wordAfter(more[1].text, "BaseLID:"));
        if (!more[0].ok() || far.lid <= 0)
            return unanswered("opasmaquery", more[1]);
        far.node = name.empty() ? far.guid : printable(trimmed(name.back()).substr(0, 64));
        sample.description.link.farEnd = far;

        const Printed said = m_host.ask(portStatusLine(fmt::format("-l {} -m {}", *far.lid, far.port)));
        const PortReport status = reportOf(said);
        if (!countsErrors(status.counters))
            return unanswered("opapmaquery", said);
        observe(sample, End::Far, originOf(far, "opapmaquery"), status, status.margin.linkQuality);
        m_failures = 0;
        return m_farAbility = {Measure::FarCounters, true,
                               i18n("Read with opapmaquery across the cable, while the link is up.")};
    }

    Ability unanswered(std::string_view tool, const Printed& said)
    {
        if (++m_failures == unansweredAfter || (m_failures == 1 && !m_farAbility.available))
            m_farAbility = {Measure::FarCounters, false,
                            i18n("The far end can't be read, which takes root on a management node.") + " " +
                                complaintOf(tool, said)};
        return m_farAbility;
    }

    Shell& m_host;
    Endpoint m_port;
    std::string m_address;
    PerEnd<std::uint64_t> m_poorReadings;
    std::string m_run = randomDigits(8); ///< Those counts start at zero with each source.
    Ability m_farAbility{Measure::FarCounters, false,
                         i18n("The far end can be read only while the link is up.")};
    int m_failures = 0;
};

} // namespace

std::unique_ptr<Source> openOmniPath(Machines& machines, const Port& port)
{
    if (port.summary.fabric != Fabric::OmniPath)
        return nullptr;
    return std::make_unique<OmniPathSource>(machines.host(), port.summary.endpoint);
}

} // namespace lt::tools
