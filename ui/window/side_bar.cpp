#include "window/side_bar.h"

#include "base/i18n.h"
#include "pages/controls.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace lt {

SideBar::SideBar()
    : m_steps(new QListWidget), m_caseName(makeLabel({}, "strong", "caseName")),
      m_correct(makeButton(tr("Correct a step…"), "correctStep")),
      m_helpdesk(makeButton(tr("Helpdesk"), "helpdesk")), m_work(makeButton(tr("Work list"), "toWorkList"))
{
    m_helpdesk->setCheckable(true);
    setFixedWidth(204);
    m_steps->setObjectName("steps");
    m_steps->setAccessibleName(tr("The steps so far"));
    m_steps->setFocusPolicy(Qt::NoFocus);
    m_steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_steps->setSelectionMode(QListWidget::NoSelection);
    m_steps->setWordWrap(true);
    m_caseName->setAlignment(Qt::AlignCenter);

    auto* brand = new QHBoxLayout;
    brand->addWidget(makeLogo(32));
    brand->addWidget(makeCaption("LinkTriage", "heading"), 1);
    auto* close = makeButton(tr("Leave the case"), "closeCase");
    close->setAccessibleDescription(
        tr("A case that has started is saved, and can be opened again at this step."));
    close->setToolTip(close->accessibleDescription());

    m_work->setToolTip(tr("Until its verdict, this case goes on while you work on other links."));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 14, 10, 16);
    column->setSpacing(10);
    column->addLayout(brand);
    column->addWidget(m_steps, 1);
    column->addWidget(m_correct);
    column->addWidget(m_caseName);
    column->addWidget(m_helpdesk);
    column->addWidget(makeViewButton());
    column->addWidget(m_work);
    column->addWidget(close);

    connect(m_correct, &QPushButton::clicked, this, [this] { emit correctionAsked(0); });
    connect(close, &QPushButton::clicked, this, &SideBar::closeAsked);
    connect(m_steps, &QListWidget::clicked, this, [this](const QModelIndex& index) {
        if (const auto step = m_correctableStepInRow.find(index.row()); step != m_correctableStepInRow.end())
            return emit correctionAsked(step->second);
        const int fromLast = m_steps->count() - 1 - index.row();
        if ((m_concluded && fromLast < 2) || (m_hasTrials && fromLast == 0))
            emit placeChosen(fromLast == 0 ? Place::Report : Place::Verdict);
    });
}

void SideBar::refresh(const CaseRecord& record, Place place, bool onlyRead)
{
    m_concluded = record.verdict.has_value();
    m_hasTrials = !record.trials.empty();
    const bool opened = !record.opening.id.empty();
    m_caseName->setText(opened ? (record.simulated() ? tr("SIMULATED\nCase %1") : tr("Case %1"))
                                     .arg(shortenedTo(24, oneLine(record.opening.id)))
                               : QString());

    m_correctableStepInRow.clear();
    QStringList rows;
    int current = 0;
    const auto add = [&](const QString& title, bool isCurrent, bool done) {
        if (isCurrent)
            current = static_cast<int>(rows.size());
        rows << (isCurrent ? "▶  " : done ? "✓  " : "○  ") + title;
    };
    const bool walking = (place == Place::Walk || place == Place::Watch) && !m_concluded;
    if (!record.opening.byPhone) {
        add(displayed(i18nc("a stage of the case", "Connect")), place == Place::Connect, true);
        add(tr("Port"), place == Place::Port, opened);
    }
    // Questions about the node come before it.
    const std::size_t beforeBaseline =
        record.trials.empty() ? record.steps.size() : record.trials.front().stepsBefore;
    const bool atBaseline =
        walking && record.steps.size() == beforeBaseline && !record.pendingStep() && !record.openWatch();
    const auto addBaseline = [&] { add(tr("Baseline"), atBaseline, !record.trials.empty()); };
    for (const StepRecord& step : record.steps) {
        if (&step == record.steps.data() + beforeBaseline)
            addBaseline();
        const bool isCurrent = walking && !atBaseline && &step == &record.steps.back();
        // By phone, the readings would crowd out the swaps.
        const bool left = step.step.kind == StepKind::Leave && step.done();
        if (record.opening.byPhone && !isCurrent && !step.step.physical() && !left)
            continue;
        if (canBeCorrected(step) && !onlyRead)
            m_correctableStepInRow[static_cast<int>(rows.size())] = step.step.number;
        if (left)
            add(tr("On watch"), isCurrent, true);
        else if (step.done() || isCurrent)
            add(oneLine(step.step.title), isCurrent, true);
        else if (step.answer || (m_concluded && !step.withdrawn))
            rows << (step.step.physical() ? tr("✕  %1: skipped") : tr("✕  %1: no"))
                        .arg(oneLine(step.step.title));
    }
    if (beforeBaseline == record.steps.size())
        addBaseline();
    add(tr("Verdict"), place == Place::Verdict || (place == Place::Walk && m_concluded), m_concluded);
    add(m_hasTrials && !m_concluded ? tr("Report so far") : tr("Report"), place == Place::Report, false);

    m_correct->setHidden(m_correctableStepInRow.empty());
    if (std::exchange(m_shown, rows) == rows)
        return;
    m_steps->clear();
    m_steps->addItems(rows);
    m_steps->selectionModel()->select(m_steps->model()->index(current, 0), QItemSelectionModel::Select);
    m_steps->scrollToItem(m_steps->item(current));
}

} // namespace lt
