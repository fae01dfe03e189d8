#include "window/survey_view.h"

#include "pages/login_page.h"
#include "pages/survey_page.h"

#include <QTimer>

namespace lt {

SurveyView::SurveyView(const NodeAccess& access) : m_survey(new SurveyPage(access))
{
    auto* login =
        new LoginPage({[this] { return m_survey->activity(); }, [this] { return m_survey->loginQuestion(); },
                       [this](std::string answer) { m_survey->answerLogin(std::move(answer)); }},
                      tr("Connecting to survey the cluster"));
    addWidget(m_survey);
    addWidget(login);
    setFocusProxy(m_survey);
    connect(login, &LoginPage::cancelled, m_survey, &SurveyPage::cancel);
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this, login] {
        m_survey->refresh();
        setCurrentWidget(m_survey->loginQuestion() ? static_cast<Page*>(login) : m_survey);
        login->refresh();
    });
    timer->start(Milliseconds(100));
}

} // namespace lt
