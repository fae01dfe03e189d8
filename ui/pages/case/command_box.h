#pragma once

#include <QWidget>

class QLabel;

namespace lt {

/// A command to run elsewhere, with a button that copies it. Hidden while it has none.
class CommandBox : public QWidget {
    Q_OBJECT

public:
    explicit CommandBox(const QString& name);

    void setCommand(const QString& command);

private:
    QLabel* m_command;
};

} // namespace lt
