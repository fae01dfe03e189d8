#include "cli/case_setup.h"

#include "base/host_name.h"
#include "base/text.h"
#include "casefile/site_settings.h"
#include "link/device_port.h"
#include "ssh/quote.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt::cli {
namespace {

std::string deviceText(const std::string& device, int port)
{
    return fmt::format("{}:{}", device, port);
}

bool namesPort(const std::string& option, const Endpoint& nearEnd, const std::optional<Endpoint>& farEnd)
{
    // A switch's own name may hold a colon.
    const auto [device, port] = devicePortIn(option).value_or(DevicePort{option});
    return option.empty() || namesLink(device, port.value_or(0), nearEnd, farEnd);
}

} // namespace

Result<event::Opened> withOptions(event::Opened opening, const DiagnoseOptions& options)
{
    auto settings = loadSettings(options.settingsFile);
    if (!settings)
        return failure(settings.error());
    opening.settings = std::move(*settings);
    opening.settings.useProbe = opening.settings.useProbe && !options.noProbe;
    if (!options.thresholdsUs.empty())
        opening.settings.latencyThresholds = thresholdsFromMicroseconds(options.thresholdsUs);
    if (const auto fault = faultIn(opening.settings))
        return badInput(fmt::format("Can't use --thresholds-us: {}.", *fault),
                        "Try --thresholds-us 100,1000.");

    Kit& kit = opening.kit;
    if (!opening.practice) {
        const int modules = options.optics ? 1 : 0;
        kit = {{{2, 2, 0, modules, modules}}, options.optics, options.modulesStayInCages};
    }
    for (const Part part : valuesOf<Part>())
        kit.spares[part] = options.spares[part].value_or(kit.spares[part]);
    kit.minutesAtHand = options.minutesAtHand;
    return opening;
}

Result<> checkSameCase(const CaseRecord& record, const DiagnoseOptions& options)
{
    const Target& target = record.opening.target;
    const Endpoint nearEnd =
        record.original ? record.original->nearEnd : Endpoint{.device = target.device, .port = target.port};
    const auto& practice = record.opening.practice;
    const bool byPhone = record.opening.byPhone && record.original;
    // Whoever takes a case over may log in under another name.
    const bool sameLink = withoutUser(options.target.host) == withoutUser(target.host) &&
                          namesPort(options.device, nearEnd, record.originalFarEnd()) &&
                          (byPhone ? options.byPhone == record.original->fabric : !options.byPhone);
    if (practice ? options.scenario == practice->scenario : sameLink)
        return {};
    const std::string itsLink =
        practice ? "--demo " + ssh::shellWord(practice->scenario)
        : byPhone
            ? fmt::format("{} --by-phone {}", ssh::shellWord(target.host), nameOf(record.original->fabric))
            : fmt::format("{} --device {}", ssh::shellWord(target.host),
                          ssh::shellWord(deviceText(target.device, target.port)));
    return badInput(fmt::format("{} holds a case about another link.", options.caseFile.string()),
                    fmt::format("Resume it with \"diagnose {}\", or name a new file with --case.", itsLink));
}

Result<RankedPort> portToTest(const std::vector<RankedPort>& ports, const DiagnoseOptions& options)
{
    const std::string& device = options.device;
    // Nearly every machine has a plain Ethernet port, so that alone is no sign of the right node.
    const auto plainEthernet = [](const RankedPort& ranked) {
        return ranked.port.fabric == Fabric::Ethernet && ranked.port.endpoint.guid.empty();
    };
    if (device.empty() && options.target.peer.empty() && options.target.linuxSwitch.empty() &&
        std::all_of(ports.begin(), ports.end(), plainEthernet))
        return failure(fmt::format("{} has no InfiniBand, RoCE, Omni-Path or Myrinet port.",
                                   ports.front().port.endpoint.node),
                       fmt::format("Check that it is the right node, and that the adapter's driver is "
                                   "loaded. To test an Ethernet port, name it: --device {}.",
                                   ports.front().port.endpoint.device));

    std::vector<std::string> known;
    for (const RankedPort& ranked : ports) {
        const Endpoint& endpoint = ranked.port.endpoint;
        const auto& carried = ranked.port.carries;
        if (namesPort(device, endpoint, ranked.port.link.farEnd) ||
            std::find(carried.begin(), carried.end(), device) != carried.end())
            return ranked;
        known.push_back(deviceText(endpoint.isSwitch ? endpoint.node : endpoint.device, endpoint.port));
    }
    return badInput(fmt::format("{} has no port {}.", ports.front().port.endpoint.node, device),
                    fmt::format("Give --device {}.", choiceText(known)));
}

} // namespace lt::cli
