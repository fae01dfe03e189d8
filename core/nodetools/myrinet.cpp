#include "base/i18n.h"
#include "base/numbers.h"
#include "nodetools/fabrics.h"

#include <fmt/core.h>

namespace lt::tools {
namespace {

using formats::PortReport;

/// More in one sample than a mapper's probes account for.
constexpr std::uint64_t leastLoopbackPackets = 200;
constexpr std::size_t mostMyrinetPorts = 16;
constexpr std::string_view badCrc = "bad_crc";

struct Board {
    Endpoint port;
    int number = 0;
    MyrinetCommands commands;
    std::string remapCommand;
};

int boardNumberOf(const PortReport& report)
{
    const std::string& device = report.endpoint.device;
    return numberIn<int>(device.substr(device.find_last_not_of("0123456789") + 1)).value_or(0);
}

class MyrinetReader final : public PortReader {
public:
    MyrinetReader(Shell& host, Board board) : m_host(host), m_board(std::move(board)) {}

    Sample read(const ReadOptions& options) override
    {
        const auto said = m_host.run({line(m_board.commands.info), line(m_board.commands.counters)});
        Sample sample{{.fabric = Fabric::Myrinet, .remapCommand = m_board.remapCommand}};
        LinkDescription& description = sample.description;
        Readings counters;
        for (const PortReport& report : formats::parse(said[1].text).ports)
            if (isOurPort(report))
                counters = formats::evidenceIn(report);
        // GM doesn't tell the link's state: a board that answers counts as up, and traffic has to prove it.
        if (countsErrors(counters))
            description.link.state = PortState::Active;
        for (const PortReport& report : formats::parse(said[0].text).ports) {
            if (boardNumberOf(report) != m_board.number || !isOurPort(report))
                continue;
            m_board.port.identity = report.endpoint.identity;
            if (report.link.state != PortState::Unknown)
                description.link.state = report.link.state;
        }
        description.nearEnd = m_board.port;

        const std::string origin = originOf(m_board.port, m_board.port.identity.serial + " " + m_host.boot());
        sample.counts.push_back({End::Near, origin, counters});
        if (options.traffic && description.link.state == PortState::Active)
            runLoopback(sample, counters, origin);
        else
            m_host.stopRunning();
        description.abilities = abilities(countsErrors(counters), said[1]);
        return sample;
    }

private:
    std::string line(std::string_view command) const
    {
        return fmt::format("board={} later_board={}; {}", m_board.number, m_board.number > 0 ? "yes" : "",
                           command);
    }

    bool isOurPort(const PortReport& report) const
    {
        return std::max(1, report.endpoint.port) == m_board.port.port;
    }

    void runLoopback(Sample& sample, const Readings& counters, const std::string& origin)
    {
        if (const auto ended = m_host.keepRunning(line(m_board.commands.loopback)))
            m_loopbackStatus = ended;
        const bool flows = m_proof.confirm(counters, leastLoopbackPackets);
        if (flows)
            sample.latency.emplace();

        // A clean loop clears the way out too. Of a bad CRC, nothing tells which way it came.
        const auto found = counters.find(badCrc);
        const Reading now = found == counters.end() ? Reading() : found->second;
        const bool clean = riseBetween(std::exchange(m_badCrc, now), now) == Rise{0, true};
        const Reading outbound = flows && clean ? Reading{0} : Reading();
        sample.counts.push_back({End::Far, origin + " loopback", {{std::string(badCrc), outbound}}});
    }

    std::vector<Ability> abilities(bool counts, const Printed& counted) const
    {
        const bool loops = counts && !m_proof.neverFlows();
        std::string noPackets = i18n("The port's counters show no packets of the loopback test.");
        if (m_loopbackStatus > 0)
            noPackets += " " + i18n("It ended with status %1.", *m_loopbackStatus);
        return {
            {Measure::NearCounters, counts,
             counts ? i18n("Bad CRCs are read with the node's Myrinet tools about once a second.")
                    : complaintOf(i18n("The counters' command"), counted)},
            {Measure::FarCounters, loops,
             loops
                 ? i18n(
                       "The switch isn't read, but the loopback test crosses the link both ways, and packets "
                       "damaged either way are counted at the node.")
                 : i18n("The switch can't be read, and without the loopback test nothing checks the way to "
                        "it.")},
            {Measure::Witness, false, i18n("A Myrinet switch can't be read.")},
            {Measure::Traffic, loops,
             loops ? i18n("The loopback test, through the switch and back. It isn't timed.")
                   : noPackets + " " +
                         i18n("Check the cable and the mapper, and try it by hand (commands.json can change "
                              "it): %1",
                              line(m_board.commands.loopback))}};
    }

    Shell& m_host;
    Board m_board;
    TrafficProof m_proof;
    Reading m_badCrc;
    std::optional<int> m_loopbackStatus;
};

} // namespace

std::vector<FoundPort> findMyrinetPorts(const Search& search)
{
    Shell& host = *search.shells[Role::Host];
    const SiteCommands& commands = search.commands;
    const auto said = host.run({commands.mx.info, commands.gm.info});
    std::vector<FoundPort> ports;
    for (const bool mx : {true, false}) {
        const std::string& text = said[mx ? 0 : 1].text;
        for (const PortReport& report : formats::parse(text).ports) {
            if (ports.size() == mostMyrinetPorts)
                break;
            const int number = boardNumberOf(report);
            const bool gm1 = !mx && text.find("GM build ID is \"1.") != std::string::npos;
            const Board board{{.node = host.name(),
                               .device = fmt::format("{}{}", mx ? "mx" : "gm", number),
                               .port = std::max(1, report.endpoint.port)},
                              number,
                              mx ? commands.mx : commands.gm,
                              gm1 ? commands.gm1Remap : ""};
            ports.push_back(
                foundPort([&host, board] { return std::make_unique<MyrinetReader>(host, board); }));
        }
    }
    return ports;
}

} // namespace lt::tools
