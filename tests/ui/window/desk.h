#pragma once

#include "support/process.h"
#include "support/scratch_dir.h"
#include "window/main_window.h"

#include <gmock/gmock.h>

class QApplication;
class QPointingDevice;

namespace lt::test {

/// The window on a 1366x768 laptop, worked as a person works it: only through what is in view.
/// A widget that doesn't appear, or a wait that doesn't end, throws.
class Desk {
public:
    /// DoubleScale is Xvfb too, with a screen of 2560x1600. So is Enlarged, whose desktop is set to 125%.
    enum class Display { Offscreen, Xvfb, DoubleScale, Enlarged };

    enum class Sizing { WholeScreen, ByItself };

    explicit Desk(Display display = Display::Offscreen);
    ~Desk();

    /// Closes any window before. The settings are the built-in ones, unless `launch` has limits.
    void open(Launch launch = {}, Sizing sizing = Sizing::WholeScreen);
    /// Agrees to leave, if that is asked.
    void close();
    MainWindow& window() const { return *m_window; }

    void waitUntil(const std::string& what, const std::function<bool()>& holds) const;
    /// Does slow work on another thread, while the window goes on.
    void waitFor(const std::function<void()>& work) const;
    bool shows(const QString& name) const { return inView(name) != nullptr; }
    /// Waits for the widget to be in view and enabled.
    QWidget& widget(const QString& name) const;
    /// All that a label, a field, a button or a list says, with what is in view inside it.
    std::string text(const QString& name) const;

    void click(const QString& name) const;
    /// With a finger, in the widget's middle unless a place is given.
    void tap(const QString& name, std::optional<QPoint> at = {}) const { touch(name, at, {}, 1); }
    void tapTwice(const QString& name, std::optional<QPoint> at = {}) const { touch(name, at, {}, 2); }
    void drag(const QString& name, QPoint by) const { touch(name, {}, by, 1); }
    /// For whatever has the focus.
    void press(Qt::Key key) const;
    void tabTo(const QString& name) const;
    void type(const QString& name, const QString& text) const;
    void choose(const QString& name, const QString& item) const;
    /// Answers the file dialog that is open.
    void pickFile(const std::filesystem::path& path) const;
    /// Answers the print dialog that is open, with its own choice of printing to a file.
    void printTo(const std::filesystem::path& path) const;

    bool restsOnWatch() const;
    /// Waits for the next step and returns it, or nothing at the verdict or on the watch page.
    std::optional<Step> nextStep(const std::filesystem::path& caseFile);

    /// After the work of a step: presses Done, unless the window can see the step for itself.
    void finishStep(const Step& step, bool hasSerials = false) const;

    /// Checks what every page must keep to, also in the dark with large type on a narrower screen. Where
    /// LINKTRIAGE_SCREENSHOTS names a folder, also saves a picture.
    void inspect(const QString& picture) const;

private:
    void touch(const QString& name, std::optional<QPoint> at, QPoint by, int times) const;
    void inspectAt(const QString& picture, QSize size) const;
    QWidget* inView(const QString& name) const;

    QSize m_size;
    std::optional<Process> m_server;
    std::unique_ptr<QApplication> m_application;
    std::unique_ptr<MainWindow> m_window;
    QPointingDevice* m_touchScreen;
    int m_lastStep = 0;
};

/// As pdftotext reads it, with each run of white space as one space.
std::string textOfPdf(const std::filesystem::path& path);

} // namespace lt::test
