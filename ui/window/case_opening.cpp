#include "window/case_opening.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "desktop/preferences.h"

namespace lt {
namespace {

Result<CaseFile> newCaseFile(const std::filesystem::path& path)
{
    auto file = CaseFile::open(path);
    if (file && !file->isNew())
        return badInput(i18n("%1 already holds a case.", path.string()),
                        i18n("Open that case to go on with it, or name another file."));
    return file;
}

std::unique_ptr<OpenCase> toRead(CaseFile file)
{
    const event::Opened opening = file.record().opening;
    return std::make_unique<OpenCase>(std::move(file), opening.target, opening.settings);
}

} // namespace

OpenedCase openOnNodes(Target target, const std::filesystem::path& file, const Settings& settings, bool sudo)
{
    auto journal = newCaseFile(file);
    if (!journal)
        return failure(journal.error());
    target.sshConfig = wholePath(target.sshConfig);
    auto opened = std::make_unique<OpenCase>(std::move(*journal), std::move(target), settings);
    opened->setSudo(sudo);
    opened->connect();
    return opened;
}

OpenedCase openOnPracticeRack(std::string_view scenario, const std::filesystem::path& file,
                              const Settings& settings, std::optional<std::uint64_t> seed)
{
    auto practice = PracticeSetup::start(scenario, seed);
    if (!practice)
        return failure(practice.error());
    auto journal = newCaseFile(file);
    if (!journal)
        return failure(journal.error());
    const event::Opened opening = practice->opening(settings);
    const Ticket ticket = practice->ticket();
    auto opened =
        std::make_unique<OpenCase>(std::move(*journal), opening.target, settings, std::move(*practice));

    opened->connect();
    opened->session().beginOnOnlyPort(opening);
    opened->session().takeTicket(ticket);
    return opened;
}

OpenedCase openByPhone(event::Opened opening, Fabric fabric, const Places& stated,
                       const std::filesystem::path& file, const std::string& pastedText)
{
    auto journal = newCaseFile(file);
    if (!journal)
        return failure(journal.error());
    auto opened = std::make_unique<OpenCase>(std::move(*journal), opening.target, opening.settings);
    opened->session().keepPastedText(pastedText);
    opened->beginByPhone(std::move(opening), fabric, stated);
    return opened;
}

OpenedCase openFollowed(std::unique_ptr<sharing::CaseSubscriber> follower)
{
    return follower->openCopy().map([&](CaseFile copy) {
        auto opened = toRead(std::move(copy));
        opened->sharing().follow(std::move(follower));
        return opened;
    });
}

OpenedCase reopenCase(const std::filesystem::path& file, const Target& own, const Settings& site, bool sudo)
{
    const auto noCase = badInput(i18n("There is no case in %1.", file.string()),
                                 i18n("Check the name, or start a new case."));
    if (std::error_code ignored; !std::filesystem::exists(file, ignored))
        return noCase;
    auto journal = CaseFile::open(file);
    if (!journal && !journal.error().badInput)
        return CaseFile::openToRead(file, journal.error()).map(toRead);
    if (!journal)
        return failure(journal.error());
    if (journal->isNew())
        return noCase;

    event::Opened opening = journal->record().opening;
    opening.settings.useProbe = opening.settings.useProbe && site.useProbe;
    Target& target = opening.target;
    if (std::error_code ignored; !own.sshConfig.empty())
        target.sshConfig = wholePath(own.sshConfig);
    else if (!target.sshConfig.empty() && !std::filesystem::exists(target.sshConfig, ignored))
        target.sshConfig = remembered().sshConfig;
    if (withoutUser(own.host) == withoutUser(target.host)) {
        target.host = own.host;
        target.linuxSwitch = own.linuxSwitch.empty() ? target.linuxSwitch : own.linuxSwitch;
    }
    if (!own.peer.empty() && withoutUser(own.peer) != withoutUser(target.host))
        target.peer = own.peer;
    std::optional<PracticeSetup> practice;
    if (opening.practice) {
        auto resumed = PracticeSetup::resume(journal->record());
        if (!resumed)
            return failure(resumed.error());
        practice = std::move(*resumed);
    }
    auto opened = std::make_unique<OpenCase>(std::move(*journal), opening.target, opening.settings,
                                             std::move(practice));
    opened->setSudo(sudo);
    if (opened->record().openWatch() && !opened->record().pendingStep()) {
        // A case may come from anyone, so the machines that it names wait for the user's click.
        if (opened->practice())
            opened->checkWatch();
    } else if ((opened->practice() || opening.byPhone) && !opened->record().verdict) {
        opened->connect();
        // One tick brings the rack's ports, and the next its link.
        opened->tick({});
        opened->tick({});
    }
    return opened;
}

} // namespace lt
