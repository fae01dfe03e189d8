#pragma once

#include <QWidget>

class QPushButton;

namespace lt {

/// Asks whether to end the case, in place of a page's row of buttons.
class StopQuestion : public QWidget {
    Q_OBJECT

public:
    /// `stop` is among `buttons`, and gets the focus back.
    StopQuestion(QWidget* buttons, QPushButton* stop);

    void ask(bool asking);

signals:
    void confirmed();

private:
    QWidget* m_buttons;
    QPushButton* m_stop;
    QPushButton* m_keepGoing;
};

} // namespace lt
