#include "pages/start/case_list.h"

#include "base/i18n.h"
#include "pages/controls.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTimer>

namespace lt {
namespace {

constexpr int mostCasesListed = 200;

QString caseRowText(const records::CaseSummary& summary)
{
    QStringList facts{dateAndTime(summary.lastAt), oneLine(summary.id), oneLine(summary.ticket),
                      summary.simulated ? CaseList::tr("practice") : QString(),
                      summary.byPhone ? CaseList::tr("by phone") : QString()};
    facts.removeAll(QString());
    const QString state = summary.state == CaseState::OnWatch ? CaseList::tr("On watch") + " · "
                          : summary.state == CaseState::NeedsHands
                              ? "⚠ " + CaseList::tr("Needs hands") + " · "
                              : QString();
    const QString subject =
        summary.problem ? "⚠ " + oneLine(summary.path.filename().string()) : state + oneLine(summary.link);
    return QStringList{subject, oneLine(summary.headline), facts.join(" · ")}.join('\n');
}

} // namespace

CaseList::CaseList(std::shared_ptr<const records::CaseIndex> history)
    : m_history(std::move(history)), m_cases(m_history->cases()),
      m_search(makeField(tr("Search the cases"), "searchCases", tr("Host, serial, port or ticket"))),
      m_list(new QListWidget), m_count(makeLabel({}, "small", "caseCount"))
{
    m_list->setObjectName("cases");
    m_list->setAccessibleName(tr("Cases, the latest first"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setUniformItemSizes(true);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_search);
    column->addWidget(m_list, 1);
    column->addWidget(m_count);

    connect(m_search, &QLineEdit::textChanged, this, &CaseList::list);
    connect(m_search, &QLineEdit::returnPressed, m_list, qOverload<>(&QWidget::setFocus));
    connect(m_list, &QListWidget::itemActivated, this, [this](const QListWidgetItem* item) {
        emit openAsked(item->data(Qt::UserRole).toByteArray().toStdString());
    });
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &CaseList::takeHistory);
    timer->start(Milliseconds(200));
}

void CaseList::takeHistory()
{
    if (const int revision = m_history->revision();
        isVisible() && std::exchange(m_revision, revision) != revision) {
        m_cases = m_history->cases();
        list();
    }
}

void CaseList::list()
{
    const std::string query = m_search->text().toStdString();
    const QVariant chosen = m_list->currentItem() ? m_list->currentItem()->data(Qt::UserRole) : QVariant();
    m_list->clear();
    int found = 0;
    for (const records::CaseSummary& summary : *m_cases) {
        if (!summary.matches(query) || ++found > mostCasesListed)
            continue;
        auto* item = new QListWidgetItem(caseRowText(summary), m_list);
        item->setData(Qt::UserRole, QByteArray::fromStdString(summary.path.string()));
        if (item->data(Qt::UserRole) == chosen)
            m_list->setCurrentItem(item);
    }
    m_count->setText(
        !m_history->complete() ? tr("Reading the cases…")
        : m_cases->empty()     ? tr("Cases are listed here as you work.")
        : found == 0           ? tr("No case has that.")
        : found > mostCasesListed
            ? displayed(i18np("The latest %2 of %1 case.",
                              "The latest %2 of %1 cases. Search for the others.", found, mostCasesListed))
            : tr("Double-click, tap twice or press Enter to open one."));
}

} // namespace lt
