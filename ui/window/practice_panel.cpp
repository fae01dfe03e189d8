#include "window/practice_panel.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "pages/controls.h"
#include "plots/shown_text.h"
#include "safety/concerns.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace lt {

PracticePanel::PracticePanel(PracticeBench& bench)
    : m_bench(bench), m_hands(new QWidget), m_plug(makeButton({}, "pullOrPlug")),
      m_wrongCable(makeButton({}, "wrongCable")),
      m_perform(makeButton(tr("Do this step for me"), "performStep"))
{
    setObjectName("practicePanel");
    setAccessibleName(tr("Practice rack"));
    setFixedWidth(244);
    auto* badge = makeCaption(tr("SIMULATED"), "", "simulated");
    badge->setAlignment(Qt::AlignCenter);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 14, 12, 16);
    column->setSpacing(6);
    column->addWidget(badge);
    column->addWidget(makeCaption(tr("Practice rack"), "heading"));
    column->addWidget(makeCaption(tr("The ticket"), "small"));
    column->addWidget(makeLabel(displayed(m_bench.scenario().story), "", "story"));
    column->addSpacing(8);
    addHands();
    column->addWidget(m_hands);
    QBoxLayout* reveal = addCard(column, {});
    reveal->setContentsMargins(12, 10, 12, 10);
    reveal->addWidget(makeLabel(tr("What was really wrong"), "small"));
    reveal->addWidget(makeLabel(displayed(m_bench.scenario().truth), "strong", "truth"));
    m_reveal = reveal->parentWidget();
    m_reveal->hide();
    column->addStretch();
    addSpeeds(column);
}

void PracticePanel::addHands()
{
    auto* column = new QVBoxLayout(m_hands);
    column->setContentsMargins({});
    column->addWidget(makeLabel(tr("Your hands: pull, change a part, and plug in again"), "small"));
    column->addWidget(m_plug);
    for (const Part part : {Part::Cable, Part::SwitchPort, Part::HostModule, Part::SwitchModule, Part::Nic}) {
        if (!m_bench.session().record().opening.kit.optics && isModule(part))
            continue;
        m_choosers[part] = part == Part::SwitchPort ? makePortChooser() : makeUnitChooser(part);
        column->addWidget(m_choosers[part]);
    }
    column->addSpacing(8);
    column->addWidget(m_perform);
    column->addWidget(m_wrongCable);
    connect(m_wrongCable, &QPushButton::clicked, this, [this] { m_bench.toggleWrongCable(); });
    connect(m_plug, &QPushButton::clicked, this, [this] {
        SimulatedLink& link = m_bench.handleLink();
        link.plugged() ? link.pull() : link.plug();
        refresh();
    });
    connect(m_perform, &QPushButton::clicked, this, [this] { m_bench.performAndAnswer(); });
}

QComboBox* PracticePanel::makeUnitChooser(Part part)
{
    const CaseRecord& record = m_bench.session().record();
    const QString noun = displayed(partNoun(record, part));
    auto* chooser = makeChooser(tr("Fitted: %1").arg(noun), "fit_" + displayed(nameOf(part)));
    chooser->addItem(tr("Original %1").arg(noun));
    const int spares = record.opening.kit.spares[part];
    for (int number = 1; number <= spares; ++number)
        chooser->addItem(displayed(capitalised(unitText(record, {part, number}))));
    if (spares == 0 && part != Part::Nic)
        chooser->addItem(tr("Borrowed: %1").arg(noun));
    chooser->setEnabled(chooser->count() > 1);
    connect(chooser, &QComboBox::activated, this, [this, part](int number) {
        if (number != m_bench.link().fitted(part))
            m_bench.handleLink().fit({part, number});
    });
    return chooser;
}

QComboBox* PracticePanel::makePortChooser()
{
    auto* chooser = makeChooser(tr("The switch port used"), "fit_switch_port");
    chooser->setMaxVisibleItems(SimulatedLink::switchPorts);
    for (int port = 1; port <= SimulatedLink::switchPorts; ++port)
        chooser->addItem(tr("Switch port %1").arg(port));
    connect(chooser, &QComboBox::activated, this, [this](int index) {
        if (index + 1 != m_bench.link().port())
            m_bench.handleLink().moveTo(index + 1);
    });
    return chooser;
}

void PracticePanel::addSpeeds(QBoxLayout* column)
{
    column->addWidget(makeCaption(tr("Speed of time while you wait"), "small"));
    auto* row = new QHBoxLayout;
    column->addLayout(row);
    auto* speeds = new QButtonGroup(this);
    for (const int speed : {1, 10, 60}) {
        auto* button = makeButton(QString("%1×").arg(speed), QString("speed%1").arg(speed), "compact");
        button->setAccessibleName(displayed(i18np("%1 second each second", "%1 seconds each second", speed)));
        button->setCheckable(true);
        button->setChecked(speed == m_bench.speed());
        speeds->addButton(button, speed);
        row->addWidget(button);
    }
    connect(speeds, &QButtonGroup::idClicked, this, [this](int speed) { m_bench.setSpeed(speed); });
}

void PracticePanel::refresh()
{
    const SimulatedLink& link = m_bench.link();
    const Step* step = m_bench.session().record().pendingStep();
    const bool over = m_bench.session().stage() == Stage::Concluded;
    m_hands->setEnabled(!m_bench.session().record().openWatch());
    (over ? m_hands : m_reveal)->hide();
    (over ? m_reveal : m_hands)->show();
    m_plug->setText(link.plugged() ? tr("Pull the cable") : tr("Plug the cable in"));
    m_perform->setEnabled(step && step->kind != StepKind::Leave &&
                          (step->kind != StepKind::Confirm || step->id == step_id::drainNode));
    m_wrongCable->setText(link.wrongCableOut() ? tr("Plug the wrong one back") : tr("Pull a wrong cable"));
    m_wrongCable->setEnabled(link.wrongCableOut() || (step && step->physical()));
    for (const Part part : valuesOf<Part>())
        if (QComboBox* chooser = m_choosers[part]; chooser && !chooser->view()->isVisible())
            chooser->setCurrentIndex(part == Part::SwitchPort ? link.port() - 1 : link.fitted(part));
}

} // namespace lt
