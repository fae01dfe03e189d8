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

    void refresh(const CaseRecord& record, Place place, bool onlyRead);
    /// Checked while the helpdesk's panel is wanted.
    QPushButton& helpdeskButton() const { return *m_helpdesk; }
    QPushButton& workButton() const { return *m_work; }

signals:
    /// Only Verdict and Report.
    void placeChosen(lt::SideBar::Place place);
    /// With 0, the step is still to be chosen.
    void correctionAsked(int step);
    void closeAsked();

private:
    QListWidget* m_steps;
    QLabel* m_caseName;
    QPushButton* m_correct;
    QPushButton* m_helpdesk;
    QPushButton* m_work;
    std::map<int, int> m_correctableStepInRow;
    QStringList m_shown;
    bool m_concluded = false;
    bool m_hasTrials = false;
};

} // namespace lt
