#pragma once

#include <QStackedWidget>

namespace lt {

class JobPage;

/// Drives a job's page, and puts the login page in its place while a node has a question.
class JobView : public QStackedWidget {
    Q_OBJECT

public:
    /// Takes the page.
    JobView(JobPage* page, const QString& loginTitle);

    JobPage& page() const { return *m_page; }

private:
    JobPage* m_page;
};

} // namespace lt
