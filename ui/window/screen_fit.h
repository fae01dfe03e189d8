#pragma once

#include <QObject>

class QWidget;

namespace lt {

/// Before the application is made. A desktop that enlarges everything, as Windows does by 150% on most
/// laptops, may leave too little room for a page. The window is then enlarged less.
void chooseScaleForScreen(int argc, char** argv);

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
