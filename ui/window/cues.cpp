#include "window/cues.h"

#include "plots/inks.h"
#include "safety/other_links.h"

#include <QApplication>
#include <QPainter>
#include <QTimer>

namespace lt {
namespace {

constexpr Milliseconds flashTime(1200);
constexpr Milliseconds alarmPeriod(5000);

std::size_t trialsEndedIn(const CaseRecord& record)
{
    return record.trials.size() - (record.openTrial() ? 1 : 0);
}

/// A link that trains is neither.
std::optional<bool> isUp(PortState state)
{
    return state == PortState::Active || state == PortState::Down ? std::optional(state == PortState::Active)
                                                                  : std::nullopt;
}

} // namespace

Cues::Cues(QWidget* parent, const CaseRecord& record)
    : QWidget(parent), m_fade(new QTimer(this)), m_linkChanges(record.linkChanges.size()),
      m_up(isUp(record.link().state)), m_trialsEnded(trialsEndedIn(record))
{
    setObjectName("flash");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    m_fade->setSingleShot(true);
    connect(m_fade, &QTimer::timeout, this, &QWidget::hide);
    hide();
}

std::optional<Cues::Cue> Cues::newsIn(const CaseRecord& record)
{
    std::optional<Cue> cue;
    for (; m_linkChanges < record.linkChanges.size(); ++m_linkChanges)
        if (const auto up = isUp(record.linkChanges[m_linkChanges].value.state);
            up && std::exchange(m_up, up) == !*up)
            cue = *up ? Cue::LinkUp : Cue::LinkDown;
    if (std::exchange(m_trialsEnded, trialsEndedIn(record)) < trialsEndedIn(record))
        cue = Cue::SoakEnded;

    if (wrongCableAlarm(record).empty()) {
        m_sinceAlarm.invalidate();
    } else if (!m_sinceAlarm.isValid() || m_sinceAlarm.hasExpired(alarmPeriod.count())) {
        m_sinceAlarm.start();
        cue = Cue::WrongCable;
    }
    return cue;
}

void Cues::catchUp(const CaseRecord& record)
{
    const auto cue = newsIn(record);
    if (!cue)
        return;
    m_cue = *cue;
    const auto signal = [this](const QString& words, const std::vector<int>& hertz) {
        setAccessibleName(words);
        emit sounded(hertz);
    };
    // High notes carry over the fans.
    switch (m_cue) {
    case Cue::LinkUp:
        signal(tr("Link up"), {1047, 1568});
        break;
    case Cue::LinkDown:
        signal(tr("Link down"), {1568, 1047});
        break;
    case Cue::SoakEnded:
        signal(tr("Trial over"), {1047, 1319, 1568, 2093});
        break;
    case Cue::WrongCable:
        signal(tr("Wrong cable"), {2637, 1865, 2637, 1865, 2637, 1865});
        break;
    }
    QApplication::alert(window());
    setGeometry(parentWidget()->rect());
    raise();
    show();
    update();
    m_fade->start(flashTime);
}

void Cues::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int frame = 16;
    const Inks inks(QApplication::palette());
    const QColor ink = m_cue == Cue::LinkUp ? inks.good : m_cue == Cue::SoakEnded ? inks.accent : inks.alarm;
    QPainter painter(this);
    painter.setPen(QPen(ink, 2 * frame));
    painter.drawRect(rect());

    // Over the plots, since the instruction and the buttons must stay in view.
    const QRect band(0, height() * 5 / 8, width(), height() / 7);
    painter.fillRect(band, ink);
    QFont type = font();
    type.setPixelSize(band.height() * 2 / 3);
    type.setBold(true);
    painter.setFont(type);
    painter.setPen(inks.paper);
    painter.drawText(band, Qt::AlignCenter, accessibleName());
}

} // namespace lt
