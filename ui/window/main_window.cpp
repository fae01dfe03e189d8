#include "window/main_window.h"

#include "base/files.h"
#include "base/host_name.h"
#include "pages/case/ticket_form.h"
#include "pages/latency/latency_page.h"
#include "pages/notice.h"
#include "pages/start/paste_page.h"
#include "pages/start/phone_page.h"
#include "pages/start/start_page.h"
#include "pages/survey/survey_page.h"
#include "plots/shown_text.h"
#include "window/case_folder.h"
#include "window/case_view.h"
#include "window/counter_hints.h"
#include "window/follow_view.h"
#include "window/job_view.h"
#include "window/leaving.h"
#include "window/look.h"
#include "window/rack_aids.h"
#include "window/screen_fit.h"
#include "window/touch_scrolling.h"

#include "pages/work/work_page.h"
#include "window/help.h"
#include <QCloseEvent>
#include <QDateTime>
#include <QRegularExpression>

namespace lt {
namespace {

/// What a ticket says of one node isn't carried over to another.
reading::CaseStart pastedLinkOn(const std::string& host, const reading::CaseStart& pasted)
{
    const std::string name = withoutUser(host);
    return name == pasted.host || name.starts_with(pasted.host + ".") ? pasted : reading::CaseStart();
}

void fillInTicket(const QWidget* page, const reading::CaseStart& pasted)
{
    if (auto* form = page ? page->findChild<TicketForm*>() : nullptr; form && !pasted.symptom.empty())
        form->fillIn({.symptom = pasted.symptom, .drops = pasted.drops});
}

} // namespace

MainWindow::MainWindow(const Launch& launch)
    : m_settings(launch.settings), m_caseFolder(usualCaseFolder()),
      m_history(std::make_shared<records::CaseIndex>(std::vector{m_caseFolder}, usualIndexFile())),
      m_share(launch.share, launch.shareWith), m_start(new StartPage(m_caseFolder, m_history)),
      m_work(new WorkPage(m_caseFolder))
{
    setObjectName("mainWindow");
    setWindowIcon(QIcon(":/linktriage.png"));
    const auto preferences = loadPreferences();
    if (!preferences)
        m_start->notice().say(preferences.error());
    m_look = new Look(this, preferences.value_or(Preferences()));
    m_start->offerHosts(m_look->preferences().recentHosts);
    new CounterHints(this);
    new TouchScrolling(this);
    new ScreenFit(this);
    addRecentCases();
    addHelpActions(*this);
    addWidget(m_start);
    addWorkList();
    m_start->fillIn({.host = launch.host, .peer = launch.peer, .sshConfig = launch.sshConfig.string()},
                    launch.caseFile);
    m_start->setInventory(launch.inventory);
    m_start->setOptions(launch.options);
    const auto takeOptions = [this](const Settings& settings) {
        m_settings = settings;
        for (const auto& folder : m_start->options().historyFolders)
            m_history->refresh(folder);
    };
    takeOptions(launch.settings);
    connect(m_start, &StartPage::optionsChanged, this, takeOptions);
    goHome(m_start);
    connect(m_start, &StartPage::phoneAsked, this, &MainWindow::diagnoseByPhone);
    connect(m_start, &StartPage::followAsked, this, [this] { follow({}); });
    connect(m_start, &StartPage::connectAsked, this, &MainWindow::diagnose);
    connect(m_start, &StartPage::surveyAsked, this, &MainWindow::surveyCluster);
    connect(m_start, &StartPage::latencyAsked, this, &MainWindow::measureLatency);
    connect(m_start, &StartPage::pasteAsked, this, &MainWindow::explainOutput);
    connect(m_start, &StartPage::practiceAsked, this, &MainWindow::practise);
    connect(m_start, &StartPage::openAsked, this, &MainWindow::reopen);

    if (!launch.follow.empty())
        follow(launch.follow);
    else if (!launch.reopen.empty())
        reopen(launch.reopen);
    else if (!launch.scenario.empty())
        practise(launch.scenario);
    else if (!launch.host.empty())
        diagnose();
    else if (m_workbench.hasWork() && preferences)
        goHome(m_work);
}

MainWindow::~MainWindow()
{
    delete m_view; // before the case that it shows
}

void MainWindow::diagnose()
{
    Target target = m_start->target();
    if (target.host.empty()) {
        m_start->notice().say(
            Notice::Tone::Trouble, tr("No node is named."),
            tr("Type the name of the node whose link is in doubt, or try the practice rack."));
        return m_start->setFocus();
    }
    if (!readInventory())
        return;
    const reading::CaseStart pasted = pastedLinkOn(target.host, m_pastedLink);
    if (target.device.empty() && !pasted.device.empty()) {
        target.device = pasted.device;
        target.port = pasted.port;
    }
    auto opened = openOnNodes(target, fileForNewCase(target.host), m_settings, m_start->options().sudo);
    if (opened)
        (*opened)->session().keepPastedText(m_pastedText);
    const bool isOpen = opened.has_value();
    enter(std::move(opened));
    if (isOpen)
        fillInTicket(m_view, pasted);
}

void MainWindow::diagnoseByPhone()
{
    if (!readInventory())
        return;
    auto* page = new PhonePage(m_start->target().host, m_settings);
    fillInTicket(page, pastedLinkOn(m_start->target().host, m_pastedLink));
    turnTo(page);
    connect(page, &PhonePage::left, this, [this, page] { returnFrom(page); });
    connect(page, &PhonePage::caseAsked, this,
            [this, page](const event::Opened& opening, Fabric fabric, const Places& stated,
                         const Ticket& ticket) {
                auto opened =
                    openByPhone(opening, fabric, stated, fileForNewCase(opening.target.host), m_pastedText);
                if (!opened)
                    return page->notice().say(opened.error());
                (*opened)->session().takeTicket(ticket);
                returnFrom(page);
                enter(std::move(opened));
            });
}

void MainWindow::follow(const std::string& address)
{
    auto* view =
        new FollowView(address, m_start->target().sshConfig, [this] { return fileForNewCase("followed"); });
    turnTo(view);
    connect(view, &FollowView::left, this, [this, view] { returnFrom(view); });
    connect(view, &FollowView::arrived, this, [this, view] {
        returnFrom(view);
        enter(openFollowed(view->takeFollower()));
    });
}

void MainWindow::takeOver()
{
    if (!m_view)
        return;
    std::filesystem::path file = m_view->openCase().session().file().path();
    const std::string host = m_view->openCase().target().host;
    leave();
    // A locked case is only tried again: a copy of it would let two people go different ways.
    if (!canWrite(file)) {
        const auto copy = fileForNewCase(host);
        const auto copied = readFile(file).and_then(
            [&](const std::string& content) { return writeFileAtomically(copy, content, privateRights); });
        if (!copied)
            return notice().say(copied.error());
        file = copy;
    }
    reopen(file);
}

bool MainWindow::readInventory()
{
    auto inventory = records::loadInventory(m_start->inventory());
    if (!inventory)
        notice().say(inventory.error());
    else
        m_workbench.useInventory(std::make_shared<records::Inventory>(std::move(*inventory)));
    return inventory.has_value();
}

void MainWindow::surveyCluster()
{
    if (!readInventory())
        return;
    const Target target = m_start->target();
    auto caseFolders = m_start->options().historyFolders;
    caseFolders.push_back(m_caseFolder);
    auto* page = new SurveyPage({.host = target.host,
                                 .sshConfig = target.sshConfig,
                                 .useProbe = m_settings.useProbe,
                                 .sudo = m_start->options().sudo},
                                m_settings.prometheus, caseFolders);
    m_survey = new JobView(page, tr("Connecting to survey the cluster"));
    turnTo(m_survey);
    connect(page, &SurveyPage::left, this, [this, page] {
        askBeforeLeaving(page, page->costsOfLeaving(),
                         [this] { returnFrom(std::exchange(m_survey, nullptr)); });
    });
    connect(page, &SurveyPage::workAsked, this, [this](const survey::Ranking& ranking, bool sudo) {
        m_home = m_work;
        returnFrom(std::exchange(m_survey, nullptr));
        m_workbench.add(work::intakeFrom(ranking, sudo, steadyNow()));
    });
    connect(page, &SurveyPage::caseAsked, this, [this, page](const NodeAccess& access, int port) {
        const Endpoint near{.device = access.device,
                            .port = port,
                            .guid = access.device.starts_with("0x") ? access.device : ""};
        if (const auto file = m_workbench.unfinishedCaseOn({.target = {.host = access.host}, .ends = {near}});
            !file.empty())
            return reopen(file);
        auto opened = openOnNodes({.host = access.host,
                                   .sshConfig = access.sshConfig.string(),
                                   .device = access.device,
                                   .port = port},
                                  fileForNewCase(access.host), m_settings, access.sudo);
        if (!opened)
            return page->notice().say(opened.error());
        page->notice().hide();
        enter(std::move(opened));
    });
}

void MainWindow::measureLatency()
{
    auto* view =
        new JobView(new LatencyPage(m_start->target(), m_settings), tr("Connecting to measure latency"));
    turnTo(view);
    connect(&view->page(), &LatencyPage::left, this, [this, view] {
        askBeforeLeaving(view, view->page().costsOfLeaving(), [this, view] { returnFrom(view); });
    });
}

void MainWindow::explainOutput()
{
    auto* page = new PastePage(m_settings.limits);
    turnTo(page);
    connect(page, &PastePage::left, this, [this, page] { returnFrom(page); });
    connect(page, &PastePage::workAsked, this, [this, page](const work::Intake& intake) {
        m_home = m_work;
        returnFrom(page);
        m_workbench.add(intake);
    });
    connect(page, &PastePage::caseAsked, this,
            [this, page](const reading::CaseStart& start, const std::string& text) {
                Target target = m_start->target();
                target.host = start.host.empty() ? target.host : start.host;
                m_start->fillIn(target, m_start->caseFile());
                m_pastedText = text;
                m_pastedLink = start;
                // Text from a ticket never makes a connection by itself.
                m_start->notice().say(Notice::Tone::Information, tr("Check the node's name, then connect."),
                                      tr("The pasted text will be kept in the case."));
                m_home = m_start;
                returnFrom(page);
            });
}

void MainWindow::turnTo(QWidget* page)
{
    setCurrentIndex(addWidget(page));
    page->setFocus();
}

void MainWindow::goHome(QWidget* home)
{
    m_home = home;
    setCurrentWidget(home);
    home->setFocus();
    if (home == m_work) {
        readInventory();
        m_workbench.reload();
    }
}

void MainWindow::returnFrom(QWidget* page)
{
    goHome(m_home);
    page->deleteLater();
}

Notice& MainWindow::notice() const
{
    return m_survey ? m_survey->page().notice() : m_home == m_work ? m_work->notice() : m_start->notice();
}

void MainWindow::practise(const std::string& scenario)
{
    enter(openOnPracticeRack(scenario, fileForNewCase("practice"), m_settings, m_start->options().seed));
}

void MainWindow::reopen(const std::filesystem::path& file)
{
    if (OpenCase* running = m_workspace.find(file))
        bringIntoView(*running);
    else if (readInventory())
        enter(reopenCase(file, m_start->targetForReopening(), m_settings, m_start->options().sudo));
}

std::filesystem::path MainWindow::fileForNewCase(const std::string& subject) const
{
    if (auto named = m_start->caseFile(); !named.empty())
        return named;
    std::error_code reportedOnOpening;
    std::filesystem::create_directories(m_caseFolder, reportedOnOpening);
    const QString stem = displayed(withoutUser(subject)).left(60).replace(QRegularExpression("[^\\w-]"), "_");
    const QString name = stem + QDateTime::currentDateTime().toString("-yyyyMMdd-HHmmss");
    auto file = m_caseFolder / pathFrom(name + ".ltcase");
    for (int number = 2; std::filesystem::exists(file, reportedOnOpening); ++number)
        file = m_caseFolder / pathFrom(QString("%1-%2.ltcase").arg(name).arg(number));
    return file;
}

OpenCase* MainWindow::admit(OpenedCase opened)
{
    if (!opened) {
        notice().say(opened.error());
        return nullptr;
    }
    OpenCase& openCase = m_workspace.add(std::move(*opened));
    m_history->refresh(openCase.path().parent_path());
    SiteRecords site = m_workbench.site();
    if (!openCase.session().record().opening.byPhone)
        site.prometheus = m_settings.prometheus;
    if (!openCase.practice())
        openCase.session().consult(std::move(site));
    openCase.sharing().setSshConfig(m_start->target().sshConfig);
    // The command line has checked both.
    if (const auto [parent, audience] = std::exchange(m_share, {}); !parent.empty())
        std::ignore = openCase.sharing().share(parent, audience);
    return &openCase;
}

void MainWindow::enter(OpenedCase opened)
{
    if (OpenCase* admitted = admit(std::move(opened)))
        bringIntoView(*admitted);
}

void MainWindow::bringIntoView(OpenCase& openCase)
{
    notice().hide();
    m_workbench.setInView(&openCase);
    m_view = new CaseView(openCase);
    new RackAids(*m_view, *m_look);
    turnTo(m_view);
    setWindowTitle(m_view->windowTitle());
    // Queued, since each destroys the sender.
    connect(m_view, &CaseView::finished, this, &MainWindow::leave, Qt::QueuedConnection);
    connect(m_view, &CaseView::putAside, this, &MainWindow::putAside, Qt::QueuedConnection);
    connect(m_view, &CaseView::takeOverAsked, this, &MainWindow::takeOver, Qt::QueuedConnection);
}

OpenCase& MainWindow::dropView()
{
    OpenCase& openCase = m_view->openCase();
    delete std::exchange(m_view, nullptr);
    m_workbench.setInView(nullptr);
    setWindowTitle({});
    if (!openCase.session().file().isNew())
        m_look->noteFile(openCase.path());
    return openCase;
}

void MainWindow::forgetWhatWasTypedFor(const OpenCase& openCase)
{
    m_start->forgetCaseFile();
    m_start->notePeerUsed(openCase.target().peer);
    m_pastedText.clear();
    m_pastedLink = {};
}

void MainWindow::putAside()
{
    if (!m_view)
        return;
    OpenCase& openCase = dropView();
    forgetWhatWasTypedFor(openCase);
    // The survey that this case came from would be lost.
    if (m_survey)
        static_cast<SurveyPage&>(m_survey->page()).askForWork();
    m_workbench.keep(openCase);
    // Its verdict has been seen.
    if (openCase.session().stage() == Stage::Concluded && !openCase.sharing().sharer())
        m_workbench.close(openCase);
    goHome(m_work);
}

void MainWindow::leave()
{
    if (!m_view)
        return;
    OpenCase& left = dropView();
    const CaseSession& session = left.session();
    // A case that hasn't begun keeps its file's name and its ticket for the next try.
    if (!session.file().isNew()) {
        forgetWhatWasTypedFor(left);
        notice().say(Notice::Tone::Success,
                     tr("Case %1 is saved.").arg(displayed(session.record().opening.id)),
                     displayedPath(session.file().path()));
    } else if (session.problem()) {
        notice().say(*session.problem());
    }
    if (session.record().openWatch())
        m_workbench.keep(left);
    m_workbench.close(left);
    if (!m_survey)
        return goHome(m_home);
    setCurrentWidget(m_survey);
    m_survey->setFocus();
}

QStringList MainWindow::costsOfClosing() const
{
    const auto* job = qobject_cast<JobView*>(currentWidget());
    return (job ? job->page().costsOfLeaving() : QStringList()) + costsOfLeaving(m_workspace.cases());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_view && !m_view->readyToClose())
        return event->ignore();
    const QStringList costs = costsOfClosing();
    if (std::exchange(m_closingAgreed, false) || costs.isEmpty())
        return event->accept();
    event->ignore();
    askBeforeLeaving(this, costs, [this] {
        m_closingAgreed = true;
        close();
    });
}

} // namespace lt
