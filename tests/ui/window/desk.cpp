#include "desk.h"

#include "casefile/site_settings.h"

#include <QAccessible>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTest>

#include <csignal>

namespace lt::test {

namespace {

void inspectWidget(QWidget& widget)
{
    constexpr int fingertip = 30;
    SCOPED_TRACE(widget.metaObject()->className() + (" " + widget.objectName().toStdString()));
    const bool takesKeys = (widget.focusPolicy() & Qt::TabFocus) != 0;
    if (const auto* label = qobject_cast<QLabel*>(&widget)) {
        EXPECT_EQ(label->textFormat(), Qt::PlainText);
    } else if (const auto* scroller = qobject_cast<QScrollArea*>(&widget)) {
        EXPECT_EQ(scroller->horizontalScrollBar()->maximum(), 0);
    } else if (takesKeys && !widget.focusProxy()) {
        EXPECT_FALSE(QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name).isEmpty());
    }
    if (const auto* button = qobject_cast<QPushButton*>(&widget)) {
        // The arrow keys work a group, and the field beside a plus or a minus.
        EXPECT_TRUE(takesKeys || button->group() || button->text().size() == 1);
        EXPECT_GE(std::min(button->width(), button->height()), fingertip);
        EXPECT_GE(button->width(), button->fontMetrics().size(0, button->text()).width())
            << "its words are cut off";
    }
}

} // namespace

Desk::Desk(Display display)
{
    if (display == Display::Xvfb) {
        m_server.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen",
                                                  "0", "1366x768x24"});
        const auto number = m_server->readLine();
        if (!number)
            throw std::runtime_error("Xvfb didn't start: " + m_server->errors());
        qputenv("DISPLAY", (":" + *number).c_str());
    }
    qputenv("QT_QPA_PLATFORM", display == Display::Xvfb ? "xcb" : "offscreen");
    static int count = 1;
    static std::string name = "window_test";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    m_application = std::make_unique<QApplication>(count, arguments.data());
}

Desk::~Desk()
{
    m_window.reset();
    m_application.reset();
    if (m_server) {
        m_server->signal(SIGTERM); // lets it remove its socket
        m_server->wait();
    }
}

void Desk::open(Launch launch)
{
    close();
    if (launch.settings.limits == Limits{})
        launch.settings = builtInSettings();
    m_window = std::make_unique<MainWindow>(launch);
    m_window->resize(1366, 768);
    m_window->show();
    m_window->activateWindow();
    waitUntil("the window", [this] { return m_window->isActiveWindow(); });
}

void Desk::close()
{
    if (m_window) {
        EXPECT_TRUE(m_window->close());
    }
    m_window.reset();
    m_lastStep = 0;
}

void Desk::waitUntil(const std::string& what, const std::function<bool()>& holds) const
{
    if (!QTest::qWaitFor(holds, static_cast<int>(patience.count())))
        throw std::runtime_error("Waited in vain for " + what + ". The window says:\n" + text("mainWindow"));
}

QWidget* Desk::inView(const QString& name) const
{
    if (name == m_window->objectName())
        return m_window.get();
    for (QWidget* each : m_window->findChildren<QWidget*>(name))
        if (each->isVisible())
            return each;
    return nullptr;
}

QWidget& Desk::widget(const QString& name) const
{
    waitUntil(name.toStdString(), [&] { return shows(name) && inView(name)->isEnabled(); });
    return *inView(name);
}

std::string Desk::text(const QString& name) const
{
    QWidget& whole = widget(name);
    QStringList pieces;
    for (const QWidget* each : QList{&whole} + whole.findChildren<QWidget*>()) {
        if (!each->isVisible())
            continue;
        pieces << each->property("text").toString() << each->property("plainText").toString();
        if (const auto* list = qobject_cast<const QListWidget*>(each))
            for (int row = 0; row < list->count(); ++row)
                pieces << list->item(row)->text();
    }
    pieces.removeAll(QString());
    return pieces.join('\n').toStdString();
}

void Desk::click(const QString& name) const
{
    QTest::mouseClick(&widget(name), Qt::LeftButton);
}

void Desk::type(const QString& name, const QString& text) const
{
    QWidget& field = widget(name);
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
}

void Desk::choose(const QString& name, const QString& item) const
{
    auto& chooser = dynamic_cast<QComboBox&>(widget(name));
    const int index = chooser.findText(item);
    if (index < 0)
        throw std::runtime_error(name.toStdString() + " doesn't offer " + item.toStdString());
    while (chooser.currentIndex() != index)
        QTest::keyClick(&chooser, chooser.currentIndex() < index ? Qt::Key_Down : Qt::Key_Up);
}

void Desk::pickFile(const std::filesystem::path& path) const
{
    QWidget& name = widget("fileNameEdit");
    name.activateWindow();
    waitUntil("the file dialog", [&] { return name.hasFocus(); });
    name.setProperty("text", path.c_str());
    QTest::keyClick(&name, Qt::Key_Return);
    m_window->activateWindow();
}

std::optional<Step> Desk::nextStep(const std::filesystem::path& caseFile)
{
    waitUntil("a step or the verdict", [this] {
        return shows("verdictPage") ||
               (shows("done") && !text("stepName").starts_with("Step " + std::to_string(m_lastStep) + " "));
    });
    if (shows("verdictPage"))
        return std::nullopt;
    const Step step = readCase(caseFile).value().steps.back().step;
    EXPECT_EQ(text("instruction"), step.instruction);
    EXPECT_EQ(text("reason"), step.reason);
    m_lastStep = step.number;
    return step;
}

void Desk::inspect(const QString& picture) const
{
    QTest::qWait(QApplication::doubleClickInterval() + 150); // for the plots, and a step's buttons
    if (picture != "flash" && shows("flash"))
        inView("flash")->hide();
    inspectAt(picture, {1366, 768});
    // What a screen of 2560x1600 leaves at double scale.
    const auto turnOn = [this](const char* name) { m_window->findChild<QAction*>(name)->trigger(); };
    turnOn("dark");
    turnOn("largeType");
    inspectAt(picture + "-dark-large", {1280, 740});
    turnOn("desktop");
    turnOn("largeType");
    m_window->resize(1366, 768);
    QTest::qWait(20);
}

void Desk::inspectAt(const QString& picture, QSize size) const
{
    SCOPED_TRACE(picture.toStdString());
    QTest::qWait(20);
    m_window->resize(size);
    QTest::qWait(150);
    if (const QString folder = qEnvironmentVariable("LINKTRIAGE_SCREENSHOTS"); !folder.isEmpty()) {
        const auto* dialog = m_window->findChild<QDialog*>();
        QWidget* shown = dialog && dialog->isVisible() ? dialog->window() : m_window.get();
        EXPECT_TRUE(shown->grab().save(folder + '/' + picture + ".png"));
    }
    EXPECT_EQ(m_window->size(), size);
    // A title bar and a panel take their share of the screen.
    EXPECT_LE(m_window->minimumSizeHint().height(), 690);
    for (QWidget* each : m_window->findChildren<QWidget*>())
        if (each->isVisible())
            inspectWidget(*each);
}

std::string textOfPdf(const std::filesystem::path& path)
{
    const Finished read = run({"pdftotext", "-layout", path, "-"});
    EXPECT_EQ(read.status, 0) << read.err;
    return QString::fromStdString(read.out).simplified().toStdString();
}

} // namespace lt::test
