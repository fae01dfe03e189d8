#include "window/job_view.h"

#include "pages/controls.h"
#include "pages/job_page.h"
#include "pages/login_page.h"

#include <QTimer>

namespace lt {

JobView::JobView(JobPage* page, const QString& loginTitle) : m_page(page)
{
    auto* login =
        new LoginPage({[page] { return page->activity(); }, [page] { return page->loginQuestion(); },
                       [page](std::string answer) { page->answerLogin(std::move(answer)); }},
                      loginTitle);
    addWidget(page);
    addWidget(login);
    handFocusOn(this, page);
    connect(login, &LoginPage::cancelled, page, &JobPage::cancel);
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this, page, login] {
        page->refresh();
        setCurrentWidget(page->loginQuestion() ? static_cast<Page*>(login) : page);
        login->refresh();
    });
    timer->start(Page::refreshInterval);
}

} // namespace lt
