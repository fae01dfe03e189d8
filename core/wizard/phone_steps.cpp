#include "wizard/phone_steps.h"

#include "casefile/naming.h"
#include "ssh/quote.h"
#include "wizard/steps.h"

#include <fmt/core.h>

#include <charconv>

namespace lt {
namespace {

/// What to read out on one fabric.
struct Script {
    std::string state;     ///< The command that shows the link.
    std::string stateHint; ///< What it shows of a good one.
    std::string counters;
    std::string names; ///< Those to add up.
    std::string farCounters;
    std::string farHint;
};

Script scriptFor(const CaseRecord& record)
{
    const Endpoint& port = record.original->nearEnd;
    const std::string device = ssh::shellWord(port.device);
    const auto ifNamed = [&](const std::string& options) { return port.device.empty() ? "" : options; };
    switch (record.original->fabric) {
    case Fabric::InfiniBand: {
        const std::string from = ifNamed(fmt::format(" -C {} -P {}", device, port.port));
        return {"ibstat" + ifNamed(fmt::format(" {} {}", device, port.port)),
                "State must be Active, and Rate that of the other nodes.",
                "perfquery" + from,
                "SymbolErrorCounter, LinkErrorRecoveryCounter, LinkDownedCounter and PortRcvErrors",
                fmt::format("perfquery{} LID PORT", from),
                fmt::format("LID and PORT follow the arrow in: iblinkinfo{} -D 0 -n 0", from)};
    }
    case Fabric::Ethernet: {
        const std::string name = port.device.empty() ? "INTERFACE" : device;
        return {
            "ethtool " + name,
            "Errors are counted only in frames, so keep traffic running both ways in every trial, such as "
            "ping -f to a neighbour.",
            fmt::format("ethtool -S {} | grep -e crc -e symbol", name),
            "the CRC and symbol errors",
            "",
            "Read them on the switch's own console."};
    }
    case Fabric::OmniPath: {
        // The tools count adapters from 1, and take the first by default.
        const bool later = port.device.size() == 6 && port.device > "hfi1_0" && port.device <= "hfi1_8";
        const std::string adapter = later ? fmt::format(" -h {}", port.device.back() - '0' + 1) : "";
        const std::string query = fmt::format("opapmaquery{} -o getportstatus", adapter);
        return {"opainfo" + adapter,
                "PortState must be Active, on 4 lanes each way, with a Link Quality of 4 or 5.",
                query,
                "Rcv Errors and Link Downed",
                query + " -l LID -m PORT",
                "Run it on a management node, with the switch's LID and port."};
    }
    case Fabric::Myrinet:
        break;
    }
    const bool gm = port.device.starts_with("gm");
    return {
        gm ? "gm_allsize --verify" : "mx_info",
        fmt::format("Keep {} running through the switch in every trial. Under GM-1, run the mapper first.",
                    gm ? "this loopback test" : "an mx_pingpong loopback test"),
        gm ? "gm_counters" : "mx_counters", "the bad CRCs"};
}

std::string portOf(const CaseRecord& record, End end)
{
    const int unit = record.fitted[Part::SwitchPort];
    if (end == End::Near)
        return endText(record, End::Near);
    return portTextOfUnit(record, unit).empty() ? "the switch port"
                                                : unitText(record, {Part::SwitchPort, unit});
}

} // namespace

Result<Target> targetByPhone(const std::string& host, const std::string& device)
{
    if (host.empty())
        return badInput("No node is named.", "Give the name of the node whose link is in doubt.");
    const auto colon = device.find(':');
    Target target{.host = host, .device = device.substr(0, colon), .port = 1};
    if (colon == std::string::npos)
        return target;
    const char* last = device.data() + device.size();
    const auto read = std::from_chars(device.data() + colon + 1, last, target.port);
    if (read.ec != std::errc() || read.ptr != last || target.port < 1)
        return badInput(fmt::format("\"{}\" names no port.", device), "Write it as mlx5_0, or as mlx5_0:2.");
    return target;
}

LinkDescription linkByPhone(const Target& target, Fabric fabric)
{
    const std::string readOut = "A person reads them out.";
    return {.fabric = fabric,
            .nearEnd = {.node = target.host, .device = target.device, .port = target.port},
            .abilities = {{Measure::NearCounters, true, readOut},
                          {Measure::FarCounters, true,
                           fabric == Fabric::Myrinet ? "The loopback test covers both directions." : readOut},
                          {Measure::Traffic, false, "The case is by phone."}}};
}

bool switchIsReadOut(const CaseRecord& record)
{
    return record.original->fabric != Fabric::Myrinet && record.confirmed(step_id::switchCounters) != false;
}

Step linkUpStep(const CaseRecord& record)
{
    const Script script = scriptFor(record);
    Step step = confirmStep(
        step_id::linkUp, "Link up?",
        fmt::format("Is the link of {} up, at its full speed?", portOf(record, End::Near)),
        script.stateHint + (record.stepsUpToHandling > 0 ? " Give it up to two minutes to come up." : ""));
    step.command = script.state;
    return step;
}

Step readingStep(const CaseRecord& record, End end)
{
    const Script script = scriptFor(record);
    const bool near = end == End::Near;
    Step step = confirmStep(
        near ? step_id::nodeCounters : step_id::switchCounters, near ? "Node count" : "Switch count",
        fmt::format("Read the error counters of {}{}.", portOf(record, end),
                    record.lastReading[end] ? " again" : ""),
        fmt::format("Paste the output, or type the sum of {}. If it wasn't read just now, add the time: "
                    "1204 at 14:32.{}{}",
                    script.names, near ? "" : " ", near ? "" : script.farHint));
    step.kind = StepKind::Enter;
    step.command = near ? script.counters : script.farCounters;
    return step;
}

Step clearByHandStep(const CaseRecord& record, End end)
{
    Step step =
        confirmStep(step_id::counterStuck, "Clear counter",
                    fmt::format("Clear the error counters of {}.", portOf(record, end)),
                    "One is stuck at its maximum, so it can't show new errors. The case keeps that value.");
    const Script script = scriptFor(record);
    if (record.original->fabric == Fabric::InfiniBand)
        step.command = script.counters + (end == End::Near ? " -R" : " -R LID PORT");
    return step;
}

} // namespace lt
