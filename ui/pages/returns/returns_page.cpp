#include "pages/returns/returns_page.h"

#include "base/i18n.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "pages/returns/returns_filters.h"
#include "plots/shown_text.h"
#include "report/site_details.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QProgressDialog>
#include <QPushButton>
#include <QShowEvent>
#include <QTimer>

namespace lt {

ReturnsPage::ReturnsPage(std::shared_ptr<records::CaseIndex> index, std::filesystem::path caseFolder)
    : Page(tr("Returns"), "returnsPage"), m_index(std::move(index)), m_folder(std::move(caseFolder)),
      m_notice(new Notice("returnsNotice")), m_counts(makeLabel({}, "muted", "returnsCount")),
      m_repeats(makeChooser(tr("Repeats"), "repeats")), m_filters(new ReturnsFilters),
      m_table(new ReturnsTable), m_chosen(makeLabel({}, "strong", "returnsChosen")),
      m_rmaNumber(makeField(tr("RMA number"), "returnRmaNumber")),
      m_state(makeChooser(tr("State of the return"), "returnState")), m_mask(new QCheckBox(tr("Mask names"))),
      m_open(makeButton(tr("Open the case"), "openReturnCase")),
      m_export(makeButton(tr("Export the list…"), "exportReturns"))
{
    auto* head = new QHBoxLayout;
    head->setSpacing(16);
    head->addWidget(makeCaption(tr("Returns"), "title"));
    head->addWidget(m_counts, 1);
    head->addWidget(m_repeats, 1);
    body()->addLayout(head);
    body()->addWidget(m_notice);
    body()->addWidget(m_filters);
    body()->addWidget(m_table, 1);
    body()->addLayout(makeEditRow());
    addButtons();
    handFocusOn(this, m_table);

    m_repeats->addItem(tr("No repeats"));
    connect(m_repeats, &QComboBox::currentIndexChanged, this, &ReturnsPage::applyFilter);
    connect(m_filters, &ReturnsFilters::changed, this, &ReturnsPage::applyFilter);
    connect(m_table, &ReturnsTable::choiceChanged, this, &ReturnsPage::showChoice);
    connect(m_table, &QAbstractItemView::doubleClicked, this, &ReturnsPage::openSelected);
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &ReturnsPage::followIndex);
    timer->start(refreshInterval);
    showCounts();
    showChoice();
}

QLayout* ReturnsPage::makeEditRow()
{
    m_state->addItem(tr("State"));
    for (const auto state : valuesOf<records::ReturnState>())
        m_state->addItem(displayed(records::returnStateText(state)));
    auto* apply = makeButton(tr("Set"), "setReturn");
    auto* row = new QHBoxLayout;
    row->addWidget(m_chosen, 4);
    row->addWidget(m_rmaNumber, 3);
    row->addWidget(m_state, 2);
    row->addWidget(apply);
    row->addSpacing(16);
    row->addWidget(m_open);
    m_needSelection << m_rmaNumber << m_state << apply;
    connect(apply, &QPushButton::clicked, this, &ReturnsPage::applyChange);
    connect(m_rmaNumber, &QLineEdit::returnPressed, this, &ReturnsPage::applyChange);
    connect(m_open, &QPushButton::clicked, this, &ReturnsPage::openSelected);
    return row;
}

void ReturnsPage::addButtons()
{
    auto* print = makeButton(tr("Print the return…"), "printReturn");
    auto* make = makeButton(tr("Make one return…"), "makeReturn", "primary");
    m_mask->setObjectName("maskReturn");
    addBackButton();
    footer()->addWidget(m_export);
    footer()->addStretch();
    footer()->addWidget(m_mask);
    footer()->addWidget(print);
    footer()->addWidget(make);
    m_needSelection << print << make;
    connect(m_export, &QPushButton::clicked, this,
            [this] { askForFile("returns", "xlsx", tr("Workbook"), &ReturnsPage::exportSheet); });
    connect(make, &QPushButton::clicked, this,
            [this] { askForFile("return", "pdf", tr("PDF"), &ReturnsPage::saveReturn); });
    connect(print, &QPushButton::clicked, this, &ReturnsPage::printReturn);
}

void ReturnsPage::showEvent(QShowEvent* event)
{
    if (!event->spontaneous()) {
        m_index->refresh();
        if (const auto site = loadSiteDetails(); !site)
            m_notice->say(site.error());
        else if (site->mask)
            m_mask->setChecked(true);
    }
    Page::showEvent(event);
}

void ReturnsPage::followIndex()
{
    if (!isVisible() || findChild<QProgressDialog*>())
        return;
    if (m_next.valid()) {
        if (m_next.wait_for(Seconds(0)) != std::future_status::ready)
            return;
        m_table->showList(m_next.get());
        m_whole = m_nextIsWhole;
        const ReturnsList& list = m_table->list();
        const auto before =
            std::pair(chosenValue(*m_repeats), m_filters->filter().value_or(records::ReturnFilter()));
        m_filters->offer(list);
        constexpr std::size_t mostOffered = 100;
        std::vector<std::string> repeats;
        for (std::size_t index = 0; index < std::min(list.repeats.size(), mostOffered); ++index)
            repeats.push_back(list.repeats[index].text);
        offerChoices(*m_repeats, repeats);
        m_repeats->setItemText(0, repeats.empty() ? tr("No repeats")
                                                  : displayed(i18np("%1 repeat: choose it to see its parts",
                                                                    "%1 repeats: choose one to see its parts",
                                                                    list.repeats.size())));
        // What was chosen may be gone.
        if (before !=
            std::pair(chosenValue(*m_repeats), m_filters->filter().value_or(records::ReturnFilter())))
            applyFilter();
        showCounts();
    }
    // While the index still reads, it changes with every file.
    const bool whole = m_index->complete();
    if (m_index->revision() == m_revision ||
        (!whole && m_sinceLoad.isValid() && !m_sinceLoad.hasExpired(1000)))
        return;
    m_revision = m_index->revision();
    m_nextIsWhole = whole;
    m_sinceLoad.start();
    m_next = std::async(std::launch::async, [index = m_index] { return returnsListOf(*index->cases()); });
}

void ReturnsPage::applyFilter()
{
    const auto filter = m_filters->filter();
    if (std::exchange(m_dateRefused, !filter))
        m_notice->hide();
    if (!filter)
        return m_notice->say(filter.error());
    m_table->setFilter(*filter, chosenValue(*m_repeats).value_or(""));
    showCounts();
}

void ReturnsPage::showCounts()
{
    const std::size_t all = m_table->list().rows.size();
    const std::size_t shown = m_table->model()->rowCount();
    m_counts->setText(!m_whole   ? tr("Reading the cases…")
                      : all == 0 ? tr("Parts are listed here once a real case finds them faulty.")
                      : shown == all
                          ? displayed(i18np("%1 part", "%1 parts", all))
                          : displayed(i18np("%2 of %1 part", "%2 of %1 parts", all, groupedDigits(shown))));
    m_export->setEnabled(shown > 0);
}

void ReturnsPage::showChoice()
{
    const auto rows = m_table->selected();
    const auto shared = [&](const auto field) {
        return !rows.empty() && std::ranges::all_of(rows, [&](const auto* row) {
            return row->status.*field == rows.front()->status.*field;
        });
    };
    const bool oneNumber = shared(&records::ReturnStatus::rmaNumber);
    m_sharedNumber = oneNumber ? oneLine(rows.front()->status.rmaNumber) : QString();
    m_sharedState =
        shared(&records::ReturnStatus::state) ? static_cast<int>(rows.front()->status.state) + 1 : 0;
    m_rmaNumber->setText(m_sharedNumber);
    m_rmaNumber->setPlaceholderText(oneNumber || rows.empty() ? tr("RMA number") : tr("Several RMA numbers"));
    m_state->setCurrentIndex(m_sharedState);
    m_chosen->setText(rows.empty() ? tr("Select parts. Ctrl+A takes all.")
                                   : displayed(i18np("%1 part selected", "%1 parts selected", rows.size())));
    for (QWidget* each : m_needSelection)
        each->setEnabled(!rows.empty());
    m_open->setEnabled(rows.size() == 1);
}

void ReturnsPage::applyChange()
{
    records::ReturnChange change;
    if (m_rmaNumber->text() != m_sharedNumber)
        change.rmaNumber = typedIn(*m_rmaNumber);
    if (const int state = m_state->currentIndex(); state > 0 && state != m_sharedState)
        change.state = static_cast<records::ReturnState>(state - 1);
    if (!change.rmaNumber && !change.state)
        return m_notice->say(Notice::Tone::Information, tr("Type an RMA number or choose a state first."));
    std::map<std::filesystem::path, std::vector<Unit>> unitsOfCase;
    for (const records::ReturnRow* row : m_table->selected())
        unitsOfCase[row->file].push_back(row->unit);

    QProgressDialog progress(tr("Writing to the cases…"), tr("Stop"), 0, static_cast<int>(unitsOfCase.size()),
                             this);
    progress.setWindowModality(Qt::WindowModal);
    progress.setMinimumDuration(500);
    std::vector<records::CaseSummary> changed;
    std::vector<Problem> problems;
    std::size_t parts = 0;
    for (const auto& [file, units] : unitsOfCase) {
        progress.setValue(static_cast<int>(changed.size() + problems.size()));
        if (progress.wasCanceled())
            break;
        if (const auto written = records::changeReturn(file, units, change, m_openCases); !written) {
            problems.push_back(written.error());
            continue;
        }
        parts += units.size();
        changed.push_back(records::summarise(file));
    }
    m_table->takeStatuses(changed);
    m_index->refresh();
    showCounts();
    const QString done = displayed(i18np("%1 part was changed.", "%1 parts were changed.", parts));
    if (problems.empty()) {
        showChoice();
        return m_notice->say(Notice::Tone::Success, done);
    }
    // What was typed stays, for another try.
    m_notice->say(Notice::Tone::Trouble,
                  done + ' ' +
                      displayed(i18np("%1 case could not be changed.", "%1 cases could not be changed.",
                                      problems.size())),
                  displayed(problems.front().text()));
}

void ReturnsPage::openSelected()
{
    if (const auto rows = m_table->selected(); rows.size() == 1)
        emit openAsked(std::filesystem::path(rows.front()->file));
}

} // namespace lt
