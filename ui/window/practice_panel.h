#pragma once

#include "window/practice_bench.h"

#include <QFrame>

class QBoxLayout;
class QComboBox;
class QPushButton;

namespace lt {

/// The practice rack beside the wizard: its ticket, hands to work on it, its clock, and at last its fault.
class PracticePanel : public QFrame {
    Q_OBJECT

public:
    explicit PracticePanel(PracticeBench& bench);

    void refresh();

private:
    void addHands();
    QComboBox* makeUnitChooser(Part part);
    QComboBox* makePortChooser();
    void addSpeeds(QBoxLayout* column);

    PracticeBench& m_bench;
    QWidget* m_hands;
    QPushButton* m_plug;
    EnumMap<Part, QComboBox*> m_choosers; ///< Null for a part that this link doesn't have.
    QPushButton* m_wrongCable;
    QPushButton* m_perform;
    QWidget* m_reveal;
};

} // namespace lt
