#include "wizard/typed_steps.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "ssh/quote.h"
#include "wizard/steps.h"

#include <fmt/core.h>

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
                i18n("State must be Active, and Rate that of the other nodes."),
                "perfquery" + from,
                listText(
                    {"SymbolErrorCounter", "LinkErrorRecoveryCounter", "LinkDownedCounter", "PortRcvErrors"}),
                fmt::format("perfquery{} LID PORT", from),
                i18n("LID and PORT follow the arrow in: %1", "iblinkinfo" + from + " -D 0 -n 0")};
    }
    case Fabric::Ethernet: {
        const std::string name = port.device.empty() ? "INTERFACE" : device;
        return {"ethtool " + name,
                i18n("Errors are counted only in frames, so keep traffic running both ways in every trial, "
                     "such as ping -f to a neighbour."),
                fmt::format("ethtool -S {} | grep -e crc -e symbol", name),
                i18n("the CRC and symbol errors"),
                "",
                i18n("Read them on the switch's own console.")};
    }
    case Fabric::OmniPath: {
        // The tools count adapters from 1, and take the first by default.
        const bool later = port.device.size() == 6 && port.device > "hfi1_0" && port.device <= "hfi1_8";
        const std::string adapter = later ? fmt::format(" -h {}", port.device.back() - '0' + 1) : "";
        const std::string query = fmt::format("opapmaquery{} -o getportstatus", adapter);
        return {"opainfo" + adapter,
                i18n("PortState must be Active, on 4 lanes each way, with a Link Quality of 4 or 5."),
                query,
                listText({"Rcv Errors", "Link Downed"}),
                query + " -l LID -m PORT",
                i18n("Run it on a management node, with the switch's LID and port.")};
    }
    case Fabric::Myrinet:
        break;
    }
    const bool gm = port.device.starts_with("gm");
    return {gm ? "gm_allsize --verify" : "mx_info",
            (gm ? i18n("Keep this loopback test running through the switch in every trial.")
                : i18n("Keep an mx_pingpong loopback test running through the switch in every trial.")) +
                " " + i18n("Under GM-1, run the mapper first."),
            gm ? "gm_counters" : "mx_counters", i18n("the bad CRCs")};
}

std::string portOf(const CaseRecord& record, End end)
{
    const int unit = record.fitted[Part::SwitchPort];
    if (end == End::Near)
        return endText(record, End::Near);
    return portTextOfUnit(record, unit).empty() ? i18n("the switch port")
                                                : unitText(record, {Part::SwitchPort, unit});
}

} // namespace

Step linkUpStep(const CaseRecord& record)
{
    const Script script = scriptFor(record);
    Step step = confirmStep(step_id::linkUp, i18n("Link up?"),
                            i18n("Is the link of %1 up, at its full speed?", portOf(record, End::Near)),
                            script.stateHint);
    if (record.stepsUpToHandling > 0)
        step.reason += " " + i18n("Give it up to two minutes to come up.");
    step.command = script.state;
    return step;
}

Step readingStep(const CaseRecord& record, End end)
{
    const Script script = scriptFor(record);
    const bool near = end == End::Near;
    Step step =
        confirmStep(near ? step_id::nodeCounters : step_id::switchCounters,
                    near ? i18n("Node count") : i18n("Switch count"),
                    record.lastStated[end] ? i18n("Read the error counters of %1 again.", portOf(record, end))
                                           : i18n("Read the error counters of %1.", portOf(record, end)),
                    // TRANSLATORS: "1204 at 14:32" is to be typed, and stays as it is.
                    i18n("Paste the output, or type the sum of %1. If it wasn't read just now, add "
                         "the time: 1204 at 14:32.",
                         script.names));
    if (!near && !record.opening.byPhone)
        step.reason +=
            " " + i18n("Only the switch sees errors on the way to it, and it can't be read from the node.");
    else if (!near)
        step.reason += " " + script.farHint;
    step.kind = StepKind::Enter;
    step.command = near ? script.counters : script.farCounters;
    return step;
}

Step clearByHandStep(const CaseRecord& record, End end)
{
    Step step = confirmStep(
        step_id::counterStuck, i18n("Clear counter"),
        i18n("Clear the error counters of %1.", portOf(record, end)),
        i18n("One is stuck at its maximum, so it can't show new errors. The case keeps that value."));
    const Script script = scriptFor(record);
    if (record.original->fabric == Fabric::InfiniBand)
        step.command = script.counters + (end == End::Near ? " -R" : " -R LID PORT");
    return step;
}

} // namespace lt
