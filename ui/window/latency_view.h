#pragma once

#include "casefile/events.h"

#include <QStackedWidget>

namespace lt {

class LatencyPage;
class LoginPage;

/// The latency page, and the login page while a node has a question.
class LatencyView : public QStackedWidget {
    Q_OBJECT

public:
    LatencyView(const Target& target, const Settings& settings);

signals:
    void finished();

private:
    void refresh();

    LatencyPage* m_latency;
    LoginPage* m_login;
};

} // namespace lt
