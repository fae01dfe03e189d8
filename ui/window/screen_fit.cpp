#include "window/screen_fit.h"

#include <QApplication>
#include <QDialog>
#include <QScreen>

#include <algorithm>

namespace lt {
namespace {

constexpr QSize usualWindow(1366, 768);
/// What the smallest laptop that the pages are made for has beside its panel.
constexpr QSize roomForPages(1366, 728);
constexpr QSize smallestWindow(1200, 640);
/// The frame's size is unknown until the window is shown, and Wayland doesn't tell of a panel.
constexpr QSize frameAndPanel(16, 80);
constexpr QSize dialogFrame(16, 48);

} // namespace

void chooseScaleForScreen(int argc, char** argv)
{
    if (qEnvironmentVariableIsSet("QT_SCALE_FACTOR"))
        return;
    // Qt takes its scale as it starts, and tells of the screen only after that.
    const QByteArray launchId = qgetenv("DESKTOP_STARTUP_ID");
    const QGuiApplication onlyToLook(argc, argv);
    if (!launchId.isEmpty()) // Qt has taken it, and the window needs it to end the desktop's busy pointer
        qputenv("DESKTOP_STARTUP_ID", launchId);
    const QScreen* screen = QGuiApplication::primaryScreen();
    const QSizeF room = screen->availableSize();
    const double fit = std::min(room.width() / roomForPages.width(), room.height() / roomForPages.height());
    // Text is never drawn with fewer pixels than on a plain screen.
    if (const double scale = std::max(fit, 1 / screen->devicePixelRatio()); scale < 1)
        qputenv("QT_SCALE_FACTOR", QByteArray::number(scale));
}

ScreenFit::ScreenFit(QWidget* window) : QObject(window), m_window(window)
{
    const QSize room = window->screen()->availableSize() - frameAndPanel;
    // Without a minimum of its own, a window grows to whatever its layout asks for, and never shrinks back.
    window->setMinimumSize(smallestWindow.boundedTo(room));
    window->resize(usualWindow.boundedTo(room));
    if (window->size() != usualWindow)
        window->setWindowState(Qt::WindowMaximized);
    qApp->installEventFilter(this);
}

bool ScreenFit::eventFilter(QObject* watched, QEvent* event)
{
    if (auto* dialog = event->type() == QEvent::Show ? qobject_cast<QDialog*>(watched) : nullptr) {
        const QSize room = m_window->size() - dialogFrame;
        dialog->setMinimumSize(dialog->minimumSize().boundedTo(room));
        dialog->resize(dialog->size().boundedTo(room));
    }
    return false;
}

} // namespace lt
