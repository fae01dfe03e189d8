#include "window/latency_view.h"

#include "pages/latency_page.h"
#include "pages/login_page.h"

#include <QTimer>

namespace lt {

LatencyView::LatencyView(const Target& target, const Settings& settings)
    : m_latency(new LatencyPage(target, settings.latencyThresholds)),
      m_login(new LoginPage({[this] { return m_latency->status().progress; },
                             [this] { return m_latency->loginQuestion(); },
                             [this](std::string answer) { m_latency->answerLogin(std::move(answer)); }},
                            tr("Connecting to measure latency")))
{
    addWidget(m_latency);
    addWidget(m_login);
    setFocusProxy(m_latency);
    connect(m_latency, &LatencyPage::finished, this, &LatencyView::finished);
    connect(m_login, &LoginPage::cancelled, this, [this] {
        m_latency->cancel();
        refresh();
    });
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &LatencyView::refresh);
    timer->start(Milliseconds(100));
}

void LatencyView::refresh()
{
    m_latency->refresh();
    setCurrentIndex(indexOf(m_latency->loginQuestion() ? static_cast<Page*>(m_login) : m_latency));
    m_login->refresh();
}

} // namespace lt
