// The ways from the work list, the returns desk and the recent cases into a case.

#include "window/main_window.h"

#include "desktop/sound.h"
#include "pages/notice.h"
#include "pages/returns/returns_page.h"
#include "pages/start/start_page.h"
#include "pages/work/work_page.h"
#include "plots/shown_text.h"
#include "window/case_view.h"
#include "window/look.h"

#include <QApplication>
#include <QMenu>

namespace lt {

void MainWindow::addWorkList()
{
    addWidget(m_work);
    connect(m_work, &WorkPage::left, this, [this] { goHome(m_start); });
    connect(m_work, &WorkPage::surveyAsked, this, &MainWindow::surveyCluster);
    connect(m_work, &WorkPage::pasteAsked, this, &MainWindow::explainOutput);
    connect(m_work, &WorkPage::returnsAsked, this, &MainWindow::showReturns);
    connect(m_start, &StartPage::returnsAsked, this, &MainWindow::showReturns);
    connect(m_start, &StartPage::workAsked, this, [this] { goHome(m_work); });
    connect(m_work, &WorkPage::openAsked, this, &MainWindow::openRow);
    connect(m_work, &WorkPage::connectAsked, this, &MainWindow::connectRows);
    connect(&m_workbench, &Workbench::waitingCounted, this, [this](int cases, bool isNews) {
        if (m_view)
            m_view->showWaiting(cases);
        if (isNews && m_look->preferences().sound)
            playNotes({1319, 1319});
        if (isNews)
            QApplication::alert(this);
    });
}

void MainWindow::addRecentCases()
{
    auto* menu = new QMenu(tr("Recent cases"), this);
    addAction(menu->menuAction());
    menu->setObjectName("recentCases");
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const std::string& file : m_look->preferences().recentFiles)
            menu->addAction(displayedPath(std::filesystem::path(file).filename()).replace('&', "&&"), this,
                            [this, file] { reopen(file); });
    });
    // From any other page, it would leave a case or a job behind unasked.
    connect(this, &QStackedWidget::currentChanged, menu, [this, menu] {
        menu->menuAction()->setEnabled(currentWidget() == m_start || currentWidget() == m_work);
    });
}

void MainWindow::showReturns()
{
    m_history->refresh();
    auto* page = new ReturnsPage(m_history, m_caseFolder);
    page->setOpenCaseWriter([this](const std::filesystem::path& file, const event::PaperworkSet& set) {
        OpenCase* running = m_workspace.find(file);
        return running ? std::optional(running->session().addToReport(set)) : std::nullopt;
    });
    turnTo(page);
    connect(page, &ReturnsPage::left, this, [this, page] { returnFrom(page); });
    connect(page, &ReturnsPage::openAsked, this, [this, page](const std::filesystem::path& file) {
        returnFrom(page);
        reopen(file);
    });
}

void MainWindow::openRow(const work::Row& row)
{
    if (row.summary)
        return reopen(row.summary->path);
    if (!readInventory())
        return;
    Target target = row.item.target;
    target.sshConfig = m_start->target().sshConfig;
    if (OpenCase* started = admit(openOnNodes(target, fileForNewCase(target.host), m_settings,
                                              row.item.sudo || m_start->options().sudo))) {
        started->session().keepPastedText(row.item.pastedText);
        m_workbench.noteStart(row.item, *started);
        bringIntoView(*started);
    }
}

void MainWindow::connectRows(const std::vector<work::Row>& rows)
{
    if (!readInventory())
        return;
    notice().hide();
    const Target own{.sshConfig = m_start->targetForReopening().sshConfig};
    for (const work::Row& row : rows) {
        OpenCase* resumed = m_workspace.find(row.summary->path);
        if (!resumed)
            resumed = admit(
                reopenCase(row.summary->path, own, m_settings, row.item.sudo || m_start->options().sudo));
        if (!resumed || resumed->connected())
            continue;
        // An ssh_config can run commands, so one that only the case names needs the user's word.
        const std::string& config = resumed->target().sshConfig;
        if (resumed->session().onlyReads() || resumed->record().opening.byPhone ||
            (!config.empty() && wholePath(config) != wholePath(m_start->target().sshConfig))) {
            notice().say(Notice::Tone::Information,
                         tr("Open the case on %1 to go on with it.").arg(oneLine(row.nearText())),
                         displayed(resumed->route()));
            m_workbench.close(*resumed);
        } else {
            resumed->record().openWatch() ? resumed->checkWatch() : resumed->connect();
        }
    }
    m_workbench.reload();
}

} // namespace lt
