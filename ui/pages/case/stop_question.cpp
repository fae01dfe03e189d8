#include "pages/case/stop_question.h"

#include "pages/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace lt {

StopQuestion::StopQuestion(QWidget* buttons, QPushButton* stop)
    : m_buttons(buttons), m_stop(stop), m_keepGoing(makeButton(tr("Keep going"), "keepGoing", "primary"))
{
    auto* reallyStop = makeButton(tr("Stop now"), "confirmStop", "large");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(12);
    row->addWidget(
        makeLabel(tr("Stop, and give the verdict so far? You can go on with the case later."), "strong"), 1);
    row->addWidget(reallyStop);
    row->addWidget(m_keepGoing);
    connect(m_keepGoing, &QPushButton::clicked, this, [this] { ask(false); });
    connect(reallyStop, &QPushButton::clicked, this, [this] {
        ask(false);
        emit confirmed();
    });
    hide();
}

void StopQuestion::ask(bool asking)
{
    // In this order, or the two rows would widen the window for a moment.
    (asking ? m_buttons : this)->hide();
    (asking ? this : m_buttons)->show();
    (asking ? m_keepGoing : m_stop)->setFocus();
}

} // namespace lt
