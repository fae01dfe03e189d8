#pragma once

#include "wizard/case_session.h"

#include <QFrame>

class QBoxLayout;
class QLabel;
class QProgressBar;

namespace lt {

class LinkDiagramView;

/// The link as it is now, over each part's share of the suspicion.
class LinkCard : public QFrame {
    Q_OBJECT

public:
    explicit LinkCard(const CaseSession& session);

    void refresh();

private:
    struct Meter {
        QWidget* box = nullptr;
        QLabel* caption = nullptr;
        QProgressBar* bar = nullptr;
        QLabel* figure = nullptr;

        void set(const QString& name, double share) const;
    };

    static Meter addMeter(QBoxLayout* row, const QString& name);

    const CaseSession& m_session;
    LinkDiagramView* m_diagram;
    QWidget* m_meters;
    EnumMap<Part, Meter> m_parts;
    Meter m_contact;
    Meter m_nothing;
};

} // namespace lt
