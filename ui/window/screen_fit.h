#pragma once

#include <QObject>

class QWidget;

namespace lt {

/// Keeps a window inside its screen, and its dialogs inside the window, whatever they hold.
class ScreenFit : public QObject {
public:
    /// Before the window is shown.
    explicit ScreenFit(QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* m_window;
};

} // namespace lt
