#include "cli/connecting.h"

#include "base/text.h"
#include "cli/terminal.h"
#include "link/device_port.h"
#include "rack/node_rack.h"
#include "ssh/quote.h"
#include "wizard/phone_rack.h"

#include <algorithm>
#include <fmt/core.h>

namespace lt::cli {
namespace {

/// A case may come from anyone, and even looking a name up can run commands. So its ssh_config is never
/// used, and its other machines only where the user says yes. Machines that the user names take their place.
Target agreedTarget(Target inCase, const Target& given, Narrator& narrator)
{
    const auto agreed = [&](const std::string& host, const std::string& named, const char* option) {
        if (host.empty() || !named.empty())
            return named;
        const std::string name = ssh::shellWord(printable(host.substr(0, 200)));
        if (askOnTerminal(fmt::format("The case also uses {}. Log in there? (yes/no) ", name), true) == "yes")
            return host;
        narrator.say("note",
                     fmt::format("The case goes on without {1}. To use it, add {0} {1}.", option, name));
        return std::string();
    };
    inCase.peer = agreed(inCase.peer, given.peer, "--peer");
    inCase.linuxSwitch = agreed(inCase.linuxSwitch, given.linuxSwitch, "--switch");
    return inCase;
}

void connectNodes(CaseSession& session, Narrator& narrator, const DiagnoseOptions& options, bool useProbe)
{
    const bool isNew = session.file().isNew();
    const event::Opened& recorded = session.record().opening;
    const Target target = isNew ? options.target : agreedTarget(recorded.target, options.target, narrator);
    session.connect(connectToNodes(
        {.host = options.target.host,
         .peer = target.peer,
         .sshConfig = options.target.sshConfig,
         .useProbe = useProbe && (isNew || recorded.settings.useProbe),
         .device =
             isNew ? devicePortIn(options.device).value_or(DevicePort{options.device}).device : target.device,
         .linuxSwitch = target.linuxSwitch,
         .sudo = options.sudo}));
    session.usePeer(target.peer);
}

Result<> connectByPhone(CaseSession& session, event::Opened opening, const DiagnoseOptions& options)
{
    if (!session.file().isNew()) {
        session.connect(phoneRack(session.record().current.value_or(
            linkByPhone(session.record().opening.target, *options.byPhone))));
        return {};
    }
    const auto far = splitAt(options.target.linuxSwitch, ':');
    return targetByPhone(options.target.host, options.device).map([&](const Target& target) {
        opening.target = target;
        opening.byPhone = true;
        session.connect(phoneRack(linkByPhone(target, *options.byPhone)));
        session.beginOnOnlyPort(opening,
                                {.switchName = std::string(far.first), .portLabel = std::string(far.second)});
    });
}

} // namespace

Result<CaseStart> connectCase(CaseSession& session, Narrator& narrator, const DiagnoseOptions& options)
{
    const CaseRecord& record = session.record();
    const bool isNew = session.file().isNew();
    if (const auto same = isNew ? Result<>() : checkSameCase(record, options); !same)
        return failure(same.error());
    CaseStart start;
    if (!options.scenario.empty()) {
        auto setup =
            isNew ? PracticeSetup::start(options.scenario, options.seed) : PracticeSetup::resume(record);
        if (!setup)
            return failure(setup.error());
        start.practice = std::move(*setup);
    }
    auto opening = withOptions(
        start.practice ? start.practice->opening({}) : event::Opened{.target = options.target}, options);
    if (!opening)
        return failure(opening.error());
    start.opening = std::move(*opening);
    if (!isNew && options.minutesAtHand)
        session.setMinutesAtHand(*options.minutesAtHand);
    const auto isOther = [&](Part part) {
        return options.spares[part].value_or(record.opening.kit.spares[part]) !=
               record.opening.kit.spares[part];
    };
    if (!isNew && std::ranges::any_of(valuesOf<Part>(), isOther))
        narrator.say("note",
                     "The case goes on with the spares that it has. To change them, answer with spares.");

    if (record.verdict && options.acceptanceMinutes == 0 && !options.reopen)
        return start;
    if (options.byPhone)
        return connectByPhone(session, start.opening, options).map([&] { return start; });
    if (start.practice)
        session.connect(start.practice->rack());
    else
        connectNodes(session, narrator, options, start.opening.settings.useProbe);
    return start;
}

} // namespace lt::cli
