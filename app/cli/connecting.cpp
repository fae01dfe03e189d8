#include "cli/connecting.h"

#include "base/text.h"
#include "cli/terminal.h"
#include "link/device_port.h"
#include "rack/node_rack.h"
#include "ssh/quote.h"
#include "wizard/phone_steps.h"

#include <fmt/core.h>

namespace lt::cli {
namespace {

/// A case may come from anyone, and even looking a name up can run commands. So its ssh_config is never
/// used, and its other machines only where the user names them too, or says yes.
Target agreedTarget(Target inCase, const Target& given, Narrator& narrator)
{
    const auto agreed = [&](const std::string& host, const std::string& named, const char* option) {
        if (host.empty() || host == named)
            return host;
        const std::string name = ssh::shellWord(printable(host.substr(0, 200)));
        if (askOnTerminal(fmt::format("The case also uses {}. Log in there? (yes/no) ", name), true) == "yes")
            return host;
        narrator.say("note",
                     fmt::format("The case goes on without {1}. To use it, add {0} {1}.", option, name));
        return std::string();
    };
    inCase.peer = agreed(inCase.peer, given.peer, "--peer");
    inCase.linuxSwitch =
        given.linuxSwitch.empty() ? agreed(inCase.linuxSwitch, {}, "--switch") : given.linuxSwitch;
    return inCase;
}

void connectNodes(Wizard& wizard, Narrator& narrator, const DiagnoseOptions& options, bool useProbe)
{
    const bool isNew = wizard.file().isNew();
    const event::Opened& recorded = wizard.record().opening;
    const Target target = isNew ? options.target : agreedTarget(recorded.target, options.target, narrator);
    wizard.connect(connectToNodes(
        {.host = options.target.host,
         .peer = target.peer,
         .sshConfig = options.target.sshConfig,
         .useProbe = useProbe && (isNew || recorded.settings.useProbe),
         .device =
             isNew ? devicePortIn(options.device).value_or(DevicePort{options.device}).device : target.device,
         .linuxSwitch = target.linuxSwitch,
         .sudo = options.sudo}));
}

Result<> connectByPhone(Wizard& wizard, event::Opened opening, const DiagnoseOptions& options)
{
    if (!wizard.file().isNew()) {
        wizard.goOnByPhone();
        return {};
    }
    const auto far = splitAt(options.target.linuxSwitch, ':');
    return targetByPhone(options.target.host, options.device).map([&](const Target& target) {
        opening.target = target;
        wizard.beginByPhone(opening, *options.byPhone,
                            {.switchName = std::string(far.first), .portLabel = std::string(far.second)});
    });
}

} // namespace

Result<CaseStart> connectCase(Wizard& wizard, Narrator& narrator, const DiagnoseOptions& options)
{
    const CaseRecord& record = wizard.record();
    const bool isNew = wizard.file().isNew();
    if (const auto same = isNew ? Result<>() : checkSameCase(record, options); !same)
        return failure(same.error());
    CaseStart start;
    if (!options.scenario.empty()) {
        auto session =
            isNew ? PracticeSession::start(options.scenario, options.seed) : PracticeSession::resume(record);
        if (!session)
            return failure(session.error());
        start.practice = std::move(*session);
    }
    auto opening = withOptions(
        start.practice ? start.practice->opening({}) : event::Opened{.target = options.target}, options);
    if (!opening)
        return failure(opening.error());
    start.opening = std::move(*opening);
    if (!isNew && options.minutesAtHand)
        wizard.setMinutesAtHand(*options.minutesAtHand);
    if (!isNew && start.opening.kit.spares != record.opening.kit.spares)
        narrator.say("note", "The case goes on with the spares that it was opened with.");

    if (record.verdict && options.acceptanceMinutes == 0)
        return start;
    if (options.byPhone)
        return connectByPhone(wizard, start.opening, options).map([&] { return start; });
    if (start.practice)
        wizard.connect(start.practice->rack());
    else
        connectNodes(wizard, narrator, options, start.opening.settings.useProbe);
    return start;
}

} // namespace lt::cli
