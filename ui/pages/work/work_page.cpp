#include "pages/work/work_page.h"

#include "base/i18n.h"
#include "pages/case/kit_form.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "pages/work/work_table.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

#include <algorithm>

namespace lt {

using work::Standing;

WorkPage::WorkPage(std::filesystem::path caseFolder)
    : Page(tr("Work list"), "workPage"), m_caseFolder(std::move(caseFolder)),
      m_notice(new Notice("workNotice")),
      m_hosts(makeField(tr("Hosts to add"), "workHosts", tr("Hosts, such as node[01-04]"))),
      m_next(makeLabel({}, "lead", "nextLink")),
      m_goToNext(makeButton(tr("Go to it"), "goToNext", "primary")), m_table(new WorkTable),
      m_detail(makeLabel({}, "", "workDetail")), m_suspects(new QPlainTextEdit),
      m_countSpares(makeButton({}, "countSpares")), m_recheck(makeButton({}, "recheckDue", "large")),
      m_connect(makeButton({}, "connectCases", "large")), m_open(makeButton(tr("Open"), "openRow", "primary"))
{
    m_suspects->setObjectName("commonSuspects");
    m_suspects->setAccessibleName(tr("What several links have in common"));
    m_suspects->setReadOnly(true);
    m_suspects->setTabChangesFocus(true);
    m_suspects->setFixedHeight(76);
    m_table->setMinimumHeight(160);
    auto* next = new QHBoxLayout;
    next->addWidget(m_next, 1);
    next->addWidget(m_goToNext);
    auto* detail = new QHBoxLayout;
    detail->addWidget(m_detail, 1);
    detail->addWidget(m_countSpares);

    addIntake();
    body()->addWidget(m_notice);
    body()->addLayout(next);
    body()->addWidget(m_table, 1);
    body()->addLayout(detail);
    body()->addWidget(m_suspects);
    addButtons();
    handFocusOn(this, m_table);

    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &WorkPage::showChoice);
    connect(m_table, &QTableView::activated, m_open, &QPushButton::click);
    connect(m_goToNext, &QPushButton::clicked, this, [this] {
        if (const work::Row* row = work::nextForHands(m_rows))
            emit openAsked(work::Row(*row)); // a copy, since the rows change meanwhile
    });
    connect(m_countSpares, &QPushButton::clicked, this, &WorkPage::askForSpares);
    showSpares({});
    showRows({}, false);
}

void WorkPage::addIntake()
{
    auto* filter = makeField(tr("Filter the list"), "workFilter", tr("Filter by any column"));
    auto* add = makeButton(tr("Add hosts"), "addHosts");
    auto* survey = makeButton(tr("Survey…"), "workSurvey");
    auto* paste = makeButton(tr("Paste a ticket…"), "workPaste");
    auto* row = new QHBoxLayout;
    row->addWidget(makeCaption(tr("Work list"), "title"));
    row->addSpacing(12);
    row->addWidget(filter, 4);
    row->addSpacing(12);
    row->addWidget(m_hosts, 5);
    for (QPushButton* button : {add, survey, paste, makeViewButton()})
        row->addWidget(button);
    body()->addLayout(row);
    connect(filter, &QLineEdit::textChanged, m_table, &WorkTable::setFilter);
    connect(m_hosts, &QLineEdit::returnPressed, add, &QPushButton::click);
    connect(add, &QPushButton::clicked, this, [this] { emit hostsAsked(typedIn(*m_hosts)); });
    connect(survey, &QPushButton::clicked, this, &WorkPage::surveyAsked);
    connect(paste, &QPushButton::clicked, this, &WorkPage::pasteAsked);
}

void WorkPage::addButtons()
{
    auto* start = makeButton(tr("Start page"), "toStart", "large");
    auto* returns = makeButton(tr("Returns"), "workReturns", "large");
    for (QPushButton* button : {start, returns, makeMoreButton()})
        footer()->addWidget(button);
    footer()->addStretch();
    for (QPushButton* button : {m_recheck, m_connect, m_open})
        footer()->addWidget(button);
    connect(start, &QPushButton::clicked, this, &Page::left);
    connect(returns, &QPushButton::clicked, this, &WorkPage::returnsAsked);
    connect(m_recheck, &QPushButton::clicked, this,
            [this] { emit connectAsked(rowsThatAre(Standing::WatchDue)); });
    connect(m_connect, &QPushButton::clicked, this, [this] { emit connectAsked(rowsToConnect()); });
    connect(m_open, &QPushButton::clicked, this, [this] { emit openAsked(chosen().at(0)); });
}

QPushButton* WorkPage::makeMoreButton()
{
    auto* button = makeButton(tr("More…"), "workMore", "large");
    auto* menu = new QMenu(button);
    const auto add = [&](const QString& text, const char* name, const auto& act) {
        QAction* action = menu->addAction(text, this, act);
        action->setObjectName(name);
        return action;
    };
    m_needChoice = {add(tr("Set the owner…"), "setOwner", [this] { askForOwner(); }),
                    add(tr("Take off the list"), "takeOff", [this] { emit takeOffAsked(chosen()); })};
    add(tr("Take the finished links off"), "takeFinishedOff",
        [this] { emit takeOffAsked(rowsThatAre(Standing::Finished)); });
    menu->addSeparator();
    add(tr("Hand the shift over…"), "handOver", [this] { askForShiftFile(true); });
    add(tr("Load a saved shift…"), "takeShiftOver", [this] { askForShiftFile(false); });
    connect(button, &QPushButton::clicked, menu,
            [=] { menu->popup(button->mapToGlobal(QPoint(0, -menu->sizeHint().height()))); });
    return button;
}

void WorkPage::showRows(Rows rows, bool stillReading)
{
    m_rows = std::move(rows);
    const auto suspects = work::commonSuspectsAmong(m_rows);
    m_table->showRows(m_rows, suspects);
    QStringList lines;
    for (const work::CommonSuspect& suspect : suspects)
        lines << WorkTable::markOf(static_cast<std::size_t>(lines.size())) + ": " + oneLine(suspect.text);
    if (const QString text = lines.join('\n'); text != m_suspects->toPlainText())
        m_suspects->setPlainText(text);
    m_suspects->setHidden(suspects.empty());

    const work::Row* next = work::nextForHands(m_rows);
    const auto count = [this](Standing standing) {
        return std::ranges::count(m_rows, standing, &work::Row::standing);
    };
    m_goToNext->setEnabled(next != nullptr);
    const auto marked = std::ranges::count_if(
        m_rows, [](const work::Row& row) { return row.standing <= Standing::Unsolved; });
    m_next->setText(
        next ? tr("Next: %1. %2").arg(oneLine(next->nearText()), shortenedTo(110, oneLine(next->due)))
        : stillReading   ? tr("Reading the cases…")
        : m_rows.empty() ? tr("The list is empty. Add hosts, survey the cluster or paste a ticket.")
        : marked > 0     ? displayed(i18np("%1 link needs you. It is marked with ⚠.",
                                           "%1 links need you. They are marked with ⚠.", marked))
                         : tr("Finished: %1 of %2. Testing: %3.")
                           .arg(count(Standing::Finished))
                           .arg(m_rows.size())
                           .arg(count(Standing::Testing)));
    m_recheck->setText(displayed(i18np("Recheck %1 watch", "Recheck %1 watches", count(Standing::WatchDue))));
    m_recheck->setVisible(count(Standing::WatchDue) > 0);
    showChoice();
}

void WorkPage::showChoice()
{
    const Rows rows = chosen();
    const std::size_t toConnect = rowsToConnect().size();
    m_connect->setText(displayed(i18np("Connect %1 case", "Connect %1 cases", toConnect)));
    m_connect->setVisible(toConnect > 0);
    m_open->setEnabled(rows.size() == 1);
    m_open->setText(rows.size() == 1 && !rows.front().summary ? tr("Start its case") : tr("Open the case"));
    for (QAction* action : m_needChoice)
        action->setEnabled(!rows.empty());
    m_detail->setText(rows.size() == 1
                          ? shortenedTo(300, oneLine(rows.front().nearText() + ": " + rows.front().due))
                          : QString());
}

void WorkPage::showSpares(const EnumMap<Part, std::optional<int>>& spares)
{
    m_spares = spares;
    m_countSpares->setText(spares[Part::Cable] ? tr("Spare cables left: %1…").arg(*spares[Part::Cable])
                                               : tr("Count the spares…"));
}

void WorkPage::choose(const std::string& key)
{
    m_table->choose(key);
}

void WorkPage::clearHosts()
{
    m_hosts->clear();
}

WorkPage::Rows WorkPage::chosen() const
{
    std::vector<std::string> keys = m_table->chosen();
    std::ranges::sort(keys);
    Rows rows;
    std::ranges::copy_if(m_rows, std::back_inserter(rows), [&](const work::Row& row) {
        return std::ranges::binary_search(keys, row.item.key());
    });
    return rows;
}

WorkPage::Rows WorkPage::rowsThatAre(Standing standing) const
{
    Rows rows;
    std::ranges::copy_if(m_rows, std::back_inserter(rows),
                         [&](const work::Row& row) { return row.standing == standing; });
    return rows;
}

WorkPage::Rows WorkPage::rowsToConnect() const
{
    Rows rows = chosen();
    std::erase_if(rows, [](const work::Row& row) {
        return row.standing != Standing::Paused && row.standing != Standing::OnWatch;
    });
    if (!rows.empty())
        return rows;
    // An old case that was never on the list must be chosen: it may have been given up.
    rows = rowsThatAre(Standing::Paused);
    std::erase_if(rows, [](const work::Row& row) { return !row.listed; });
    return rows;
}

void WorkPage::askForOwner()
{
    QDialog* dialog = makeDialog(this, tr("Set the owner"), "ownerDialog");
    auto* name = makeField(tr("Owner"), "owner");
    auto* set = makeButton(tr("Set the owner"), "confirmOwner", "primary");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(makeCloseButton(dialog));
    buttons->addWidget(set);
    auto* column = new QVBoxLayout(dialog);
    addCaptioned(column, name, tr("who sees to the chosen links"));
    column->addLayout(buttons);
    connect(name, &QLineEdit::returnPressed, dialog, &QDialog::accept);
    connect(set, &QPushButton::clicked, dialog, &QDialog::accept);
    connect(dialog, &QDialog::accepted, this,
            [this, name, rows = chosen()] { emit ownerAsked(rows, typedIn(*name)); });
    name->setFocus();
    dialog->open();
}

void WorkPage::askForSpares()
{
    QDialog* dialog = makeDialog(this, tr("Count the spares"), "sparesDialog");
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(makeLabel(tr("How many unused spares do you have now? All cases then draw on these, in "
                                   "place of their own counts.")));
    std::map<std::string, QSpinBox*> counts;
    for (const Part part : valuesOf<Part>())
        if (part != Part::SwitchPort)
            counts.emplace(nameOf(part),
                           addSpareCount(column, part, m_spares[part].value_or(Kit().spares[part])));
    auto* own = makeButton(tr("Count in each case"), "ownSpares", "large");
    auto* share = makeButton(tr("Use for all cases"), "shareSpares", "primary");
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {makeCloseButton(dialog), own, share})
        buttons->addWidget(button);
    column->addLayout(buttons);
    connect(own, &QPushButton::clicked, this, [this, dialog] {
        emit sparesCounted({});
        dialog->accept();
    });
    connect(share, &QPushButton::clicked, this, [this, dialog, counts] {
        std::map<std::string, int> spares;
        for (const auto& [part, count] : counts)
            spares[part] = count->value();
        emit sparesCounted(spares);
        dialog->accept();
    });
    dialog->open();
}

void WorkPage::askForShiftFile(bool toSave)
{
    const QString name = toSave ? QDateTime::currentDateTime().toString("'/shift-'yyyyMMdd-HHmm'.zip'") : "";
    auto* dialog = new QFileDialog(this, toSave ? tr("Hand the shift over") : tr("Load a saved shift"),
                                   displayedPath(m_caseFolder) + name, tr("Shifts") + " (*.zip)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(toSave ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->setDefaultSuffix("zip");
    connect(
        dialog, &QFileDialog::fileSelected, this,
        [this, toSave](const QString& file) {
            toSave ? emit handOverAsked(pathFrom(file)) : emit takeOverAsked(pathFrom(file));
        },
        Qt::QueuedConnection);
    dialog->open();
}

} // namespace lt
