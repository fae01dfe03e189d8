#pragma once

#include "window/open_case.h"

#include <QFrame>

class QBoxLayout;
class QComboBox;
class QLabel;
class QPushButton;

namespace lt {

/// The practice rack beside the wizard: its ticket, hands to work on it, its clock, and at last its fault.
class PracticePanel : public QFrame {
    Q_OBJECT

public:
    explicit PracticePanel(OpenCase& openCase);

    void refresh();

private:
    void addHands();
    QComboBox* makeUnitChooser(Part part);
    QComboBox* makePortChooser();
    void addSpeeds(QBoxLayout* column);

    OpenCase& m_case;
    QWidget* m_hands;
    QPushButton* m_plug;
    EnumMap<Part, QComboBox*> m_choosers; ///< Null for a part that this link doesn't have.
    QPushButton* m_wrongCable;
    QPushButton* m_perform;
    QWidget* m_reveal;
    QLabel* m_truth;
};

} // namespace lt
