#include "nodetools/fabrics.h"
#include "ssh/quote.h"

#include <fmt/core.h>

namespace lt::tools {
namespace {

constexpr std::size_t mostRdmaPorts = 64;

std::vector<FoundPort> findRdmaPorts(Shell& host)
{
    std::map<std::pair<std::string, int>, formats::PortReport> reports;
    for (const Printed& printed : host.run({"d=/sys/class/infiniband; [ -d $d ] && grep -s . /dev/null "
                                            "$d/*/ports/*/state $d/*/ports/*/link_layer",
                                            "ibstat", "opainfo"}))
        for (const auto& report : formats::parse(printed.text).ports)
            if (!report.endpoint.device.empty() && report.endpoint.port > 0 && reports.size() < mostRdmaPorts)
                formats::absorb(reports[{report.endpoint.device, report.endpoint.port}], report);

    std::vector<FoundPort> ports;
    for (const auto& [name, report] : reports) {
        // A RoCE port's physical counters are its interface's.
        if (report.fabric == Fabric::Ethernet)
            continue;
        const Endpoint port{.node = host.name(),
                            .device = name.first,
                            .port = name.second,
                            .guid = report.endpoint.guid,
                            .identity = report.endpoint.identity};
        const bool omniPath = report.fabric == Fabric::OmniPath || port.device.starts_with("hfi1");
        ports.push_back(foundPort([&host, port, omniPath] {
            return omniPath ? readOmniPath(host, port) : readInfiniBand(host, port);
        }));
    }
    return ports;
}

} // namespace

std::string sysfsLineFor(const Endpoint& port)
{
    // A virtual function's error counters stay at zero whatever the cable does.
    return fmt::format(R"(d=/sys/class/infiniband/{}; p=$d/ports/{}; [ -d "$p" ] || exit; )"
                       R"(grep -s . /dev/null "$d/node_guid" "$p/state" "$p/phys_state" "$p/rate" "$p/lid"; )"
                       R"([ -d "$d/device/physfn" ] || grep -s . /dev/null "$p"/counters/*)",
                       ssh::shellQuote(port.device), port.port);
}

std::vector<FoundPort> findPorts(const Search& search)
{
    std::vector<FoundPort> ports;
    if (!search.probeServesRdma)
        ports = findRdmaPorts(*search.shells[Role::Host]);
    for (FoundPort& port : findMyrinetPorts(search))
        ports.push_back(std::move(port));
    for (FoundPort& port : findEthernetPorts(search, ports.empty() && !search.probeServesRdma))
        ports.push_back(std::move(port));
    return ports;
}

} // namespace lt::tools
