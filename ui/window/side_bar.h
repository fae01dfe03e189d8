#pragma once

#include "wizard/case_session.h"

#include <QFrame>

class QLabel;
class QListWidget;
class QPushButton;

namespace lt {

/// The steps so far, and the case's name.
class SideBar : public QFrame {
    Q_OBJECT

public:
    enum class Place { Connect, Port, Walk, Watch, Verdict, Report };

    SideBar();

    void refresh(const CaseRecord& record, Place place);
    /// Checked while the helpdesk's panel is wanted.
    QPushButton& helpdeskButton() const { return *m_helpdesk; }

signals:
    /// Only Verdict and Report, once there is a verdict: a physical step has no way back.
    void placeChosen(lt::SideBar::Place place);
    void closeAsked();

private:
    QListWidget* m_steps;
    QLabel* m_caseName;
    QPushButton* m_helpdesk;
    QStringList m_shown;
    bool m_concluded = false;
};

} // namespace lt
