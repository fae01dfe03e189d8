#include "window/open_case.h"

#include "pages/controls.h"
#include "rack/node_rack.h"
#include "ssh/host_name.h"

#include <QStringList>

namespace lt {
namespace {

Result<CaseFile> newCaseFile(const std::filesystem::path& path)
{
    auto file = CaseFile::open(path);
    if (file && !file->isNew())
        return badInput(OpenCase::tr("%1 already holds a case.").arg(displayedPath(path)).toStdString(),
                        OpenCase::tr("Open that case to go on with it, or name another file.").toStdString());
    return file;
}

/// A case can be reopened from any folder.
std::string absoluteOrEmpty(const std::filesystem::path& path)
{
    std::error_code ignored;
    return path.empty() ? path : std::filesystem::absolute(path, ignored);
}

std::unique_ptr<OpenCase> toRead(CaseFile file)
{
    const event::Opened opening = file.record().opening;
    return std::make_unique<OpenCase>(std::move(file), opening.target, opening.settings, std::nullopt);
}

} // namespace

OpenCase::OpenCase(CaseFile file, Target target, Settings settings, std::optional<PracticeSession> practice)
    : m_wizard(std::move(file), true), m_target(std::move(target)), m_settings(std::move(settings)),
      m_practice(std::move(practice))
{
}

OpenCase::Opened OpenCase::onNodes(Target target, const std::filesystem::path& file, const Settings& settings,
                                   bool sudo)
{
    auto journal = newCaseFile(file);
    if (!journal)
        return failure(journal.error());
    target.sshConfig = absoluteOrEmpty(target.sshConfig);
    auto opened = std::make_unique<OpenCase>(std::move(*journal), std::move(target), settings, std::nullopt);
    opened->setSudo(sudo);
    opened->connect();
    return opened;
}

OpenCase::Opened OpenCase::onPracticeRack(std::string_view scenario, const std::filesystem::path& file,
                                          const Settings& settings)
{
    auto practice = PracticeSession::start(scenario);
    if (!practice)
        return failure(practice.error());
    auto journal = newCaseFile(file);
    if (!journal)
        return failure(journal.error());
    const event::Opened opening = practice->opening(settings);
    auto opened =
        std::make_unique<OpenCase>(std::move(*journal), opening.target, settings, std::move(*practice));

    // The practice rack has one port, and answers at once.
    Wizard& wizard = opened->m_wizard;
    opened->connect();
    wizard.tick();
    wizard.choosePort(wizard.ports().front().port.endpoint);
    wizard.tick();
    wizard.begin(opening);
    wizard.tick();
    return opened;
}

OpenCase::Opened OpenCase::byPhone(event::Opened opening, Fabric fabric, const Places& stated,
                                   const std::filesystem::path& file, const std::string& pastedText)
{
    auto journal = newCaseFile(file);
    if (!journal)
        return failure(journal.error());
    auto opened =
        std::make_unique<OpenCase>(std::move(*journal), opening.target, opening.settings, std::nullopt);
    opened->m_connected = true;
    opened->m_wizard.keepPastedText(pastedText);
    opened->m_wizard.beginByPhone(std::move(opening), fabric, stated);
    return opened;
}

OpenCase::Opened OpenCase::following(std::unique_ptr<sharing::Follower> follower)
{
    return follower->openCopy().map([&](CaseFile copy) {
        auto opened = toRead(std::move(copy));
        opened->m_follower = std::move(follower);
        return opened;
    });
}

OpenCase::Opened OpenCase::reopen(const std::filesystem::path& file, const Target& own, const Settings& site)
{
    const auto noCase = badInput(tr("There is no case in %1.").arg(displayedPath(file)).toStdString(),
                                 tr("Check the name, or start a new case.").toStdString());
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
    if (std::error_code ignored;
        !own.sshConfig.empty() || !std::filesystem::exists(target.sshConfig, ignored))
        target.sshConfig = absoluteOrEmpty(own.sshConfig);
    if (ssh::withoutUser(own.host) == ssh::withoutUser(target.host))
        target.host = own.host;
    std::optional<PracticeSession> practice;
    if (opening.practice) {
        auto resumed = PracticeSession::resume(journal->record());
        if (!resumed)
            return failure(resumed.error());
        practice = std::move(*resumed);
    }
    auto opened = std::make_unique<OpenCase>(std::move(*journal), opening.target, opening.settings,
                                             std::move(practice));
    if ((opened->isPractice() || opening.byPhone) && !opened->record().verdict) {
        opened->connect();
        opened->tick();
    }
    return opened;
}

QString OpenCase::route() const
{
    if (m_practice || m_follower)
        return {};
    if (const auto& why = m_wizard.file().whyOnlyRead())
        return displayed(why->cause);
    if (record().opening.byPhone)
        return {};
    QStringList names{displayed(m_target.host), displayed(m_target.peer), displayed(m_target.linuxSwitch)};
    names.removeAll(QString());
    const QString nodes = names.join(tr(" and "));
    return m_target.sshConfig.empty() ? tr("Connecting logs in to %1 with your own ssh_config.").arg(nodes)
                                      : tr("Connecting logs in to %1 with the ssh_config %2.")
                                            .arg(nodes, displayed(m_target.sshConfig));
}

void OpenCase::connect()
{
    m_connected = true;
    if (record().opening.byPhone) {
        m_wizard.goOnByPhone();
    } else if (m_practice) {
        // A rack lists its ports only once, so each connection to a case under way takes a new one.
        if (!m_wizard.file().isNew())
            m_practice = PracticeSession::resume(record()).value_or(*m_practice);
        m_wizard.connect(m_practice->rack());
    } else {
        m_wizard.connect(connectToNodes({.host = m_target.host,
                                         .peer = m_target.peer,
                                         .sshConfig = m_target.sshConfig,
                                         .useProbe = m_settings.useProbe,
                                         .device = m_target.device,
                                         .linuxSwitch = m_target.linuxSwitch,
                                         .sudo = m_sudo}));
    }
}

void OpenCase::disconnect()
{
    m_connected = false;
    m_soakWanted.reset();
    m_wizard.disconnect();
}

void OpenCase::tick()
{
    if (m_wizard.onlyReads())
        return m_wizard.lookOn(m_follower ? m_follower->standing() : std::nullopt);
    const Stage stage = m_wizard.stage();
    if (m_practice && (stage == Stage::Settling || stage == Stage::Soaking))
        passPracticeTime(tickInterval * m_speed);
    else if (m_practice && stage == Stage::Asking)
        passPracticeTime(tickInterval); // faster would fill the plots with idle time
    else
        m_wizard.tick();
    if (m_soakWanted && m_wizard.stage() == Stage::Concluded)
        m_wizard.startAcceptance(*std::exchange(m_soakWanted, std::nullopt));
    tickSharing();
}

Result<> OpenCase::share(const std::string& parent, const std::string& audience)
{
    return sharing::offerOf(parent, audience, m_ownSshConfig).map([this](sharing::Offer offer) {
        m_offer = std::move(offer);
    });
}

Result<> OpenCase::stopSharing()
{
    if (m_sharer && m_sharer->contact().state == sharing::Contact::State::Live) {
        m_sharer->withdraw();
        return {};
    }
    const auto folder = m_sharer ? m_sharer->address() : std::nullopt;
    m_sharer.reset();
    if (!folder)
        return {};
    return failure(tr("%1 can't be reached, and stays.").arg(displayed(folder->text())).toStdString(),
                   tr("Remove it later.").toStdString());
}

void OpenCase::tickSharing()
{
    if (m_offer && !m_wizard.file().isNew())
        m_sharer = std::make_unique<sharing::Sharer>(*std::exchange(m_offer, std::nullopt), m_wizard.file());
    if (!m_sharer)
        return;
    for (Message& message : m_sharer->exchange(record(), m_wizard.standing()))
        m_wizard.receive(std::move(message));
}

void OpenCase::passPracticeTime(Milliseconds time)
{
    const Stage stage = m_wizard.stage();
    for (; time > Milliseconds(0) && m_wizard.stage() == stage; time -= Seconds(1)) {
        m_practice->rack()->advance(std::min<Milliseconds>(time, Seconds(1)));
        m_wizard.tick();
    }
}

void OpenCase::answer(bool done)
{
    const std::size_t step = record().steps.size();
    if (m_practice && done && m_handledInStep != step) {
        performStep();
        passPracticeTime(Seconds(5)); // time for the wizard to see it
    }
    if (record().steps.size() == step)
        m_wizard.answer(done);
}

void OpenCase::soak(Seconds length)
{
    if (!connected())
        connect();
    m_soakWanted = length;
}

std::string OpenCase::truth() const
{
    return record().verdict ? m_practice->scenario().truth : std::string();
}

SimulatedLink& OpenCase::handleLink()
{
    m_handledInStep = record().steps.size();
    return m_practice->rack()->link();
}

void OpenCase::performStep()
{
    if (const Step* step = record().pendingStep()) {
        m_practice->perform(*step);
        handleLink().plug(); // all that a Confirm step can ask of the hands
    }
}

} // namespace lt
