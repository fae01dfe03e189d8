#include "desk.h"
#include "inspection.h"
#include "window/screen_fit.h"

#include "casefile/site_settings.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QListWidget>
#include <QRegularExpression>
#include <QScroller>
#include <QTest>

#include <csignal>
#include <future>

namespace lt::test {

namespace {

constexpr QSize laptopSize(1366, 768);
/// What a screen of 2560x1600 leaves at double scale.
constexpr QSize halvedSize(1280, 740);

int numberOfStep(const std::string& heading)
{
    return QRegularExpression("\\d+").match(QString::fromStdString(heading)).captured().toInt();
}

} // namespace

Desk::Desk(Display display) : m_size(display == Display::DoubleScale ? halvedSize : laptopSize)
{
    qputenv("QT_SCALE_FACTOR", display == Display::DoubleScale ? "2" : "1");
    if (display != Display::Offscreen) {
        m_server.emplace(
            std::vector<std::string>{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0",
                                     display == Display::DoubleScale ? "2560x1600x24" : "1366x768x24"});
        const auto number = m_server->readLine();
        if (!number)
            throw std::runtime_error("Xvfb didn't start: " + m_server->errors());
        qputenv("DISPLAY", (":" + *number).c_str());
    }
    qputenv("QT_QPA_PLATFORM", m_server ? "xcb" : "offscreen");
    static int count = 1;
    static std::string name = "window_test";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    qunsetenv("QT_FONT_DPI");
    if (display == Display::Enlarged) {
        qputenv("QT_FONT_DPI", "120");
        qunsetenv("QT_SCALE_FACTOR");
        chooseScaleForScreen(count, arguments.data());
    }
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    m_application = std::make_unique<QApplication>(count, arguments.data());
    m_touchScreen = QTest::createTouchDevice();
    m_touchScreen->setParent(qApp);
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

void Desk::open(Launch launch, Sizing sizing)
{
    close();
    if (launch.settings.limits == Limits{})
        launch.settings = builtInSettings();
    m_window = std::make_unique<MainWindow>(launch);
    if (sizing == Sizing::WholeScreen) {
        m_window->setWindowState(Qt::WindowNoState);
        m_window->resize(m_size);
    }
    m_window->show();
    m_window->activateWindow();
    waitUntil("the window", [this] { return m_window->isActiveWindow(); });
}

void Desk::close()
{
    if (m_window && !m_window->close()) {
        click("confirmLeave");
        waitUntil("the window to close", [this] { return m_window->isHidden(); });
    }
    m_window.reset();
    m_lastStep = 0;
}

void Desk::waitUntil(const std::string& what, const std::function<bool()>& holds) const
{
    if (!QTest::qWaitFor(holds, static_cast<int>(patience.count())))
        throw std::runtime_error("Waited in vain for " + what + ". The window says:\n" + text("mainWindow"));
}

void Desk::waitFor(const std::function<void()>& work) const
{
    auto done = std::async(std::launch::async, work);
    waitUntil("the work", [&] { return done.wait_for(Seconds(0)) == std::future_status::ready; });
    done.get();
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

void Desk::touch(const QString& name, std::optional<QPoint> at, QPoint by, int times) const
{
    const QWidget& target = widget(name);
    QWindow* window = target.window()->windowHandle();
    const QPoint from = target.mapTo(target.window(), at.value_or(target.rect().center()));
    constexpr int moves = 10;
    for (; times > 0; --times) {
        QTest::touchEvent(window, m_touchScreen).press(0, from);
        for (int move = 1; move <= moves && !by.isNull(); ++move) {
            QTest::qWait(20);
            QTest::touchEvent(window, m_touchScreen).move(0, from + by * move / moves);
        }
        QTest::touchEvent(window, m_touchScreen).release(0, from + by);
    }
    // Or the next touch would only stop what still glides.
    waitUntil("the scrolling to end", [] { return QScroller::activeScrollers().isEmpty(); });
}

void Desk::press(Qt::Key key) const
{
    QTest::keyClick(QApplication::activeWindow()->windowHandle(), key);
}

void Desk::tabTo(const QString& name) const
{
    const QWidget& goal = widget(name);
    for (int stop = 0; !goal.hasFocus(); ++stop) {
        if (stop > 100)
            throw std::runtime_error("The Tab key doesn't reach " + name.toStdString());
        press(Qt::Key_Tab);
    }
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

void Desk::printTo(const std::filesystem::path& path) const
{
    auto& dialog = dynamic_cast<QDialog&>(widget("printDialog"));
    auto* printers = dialog.findChild<QComboBox*>("printers");
    printers->setCurrentIndex(printers->count() - 1);
    widget("filename").setProperty("text", path.c_str());
    dialog.accept();
    m_window->activateWindow();
}

bool Desk::restsOnWatch() const
{
    return shows("watchPage") && !shows("watchProgress");
}

std::optional<Step> Desk::nextStep(const std::filesystem::path& caseFile)
{
    waitUntil("a step or the verdict", [this] {
        return shows("verdictPage") || restsOnWatch() ||
               (shows("done") && numberOfStep(text("stepName")) != m_lastStep);
    });
    if (!shows("done"))
        return std::nullopt;
    Step step = readCase(caseFile).value().steps.back().step;
    EXPECT_EQ(text("instruction"), step.instruction);
    EXPECT_EQ(text("reason"), step.reason);
    m_lastStep = step.number;
    return step;
}

void Desk::finishStep(const Step& step, bool hasSerials) const
{
    if (!step.port && !(step.unit && hasSerials))
        click("done");
}

void Desk::inspect(const QString& picture) const
{
    QTest::qWait(QApplication::doubleClickInterval() + 150); // for the plots, and a step's buttons
    if (picture != "flash" && shows("flash"))
        inView("flash")->hide();
    inspectAt(picture, m_size);
    const auto turnOn = [this](const char* name) { m_window->findChild<QAction*>(name)->trigger(); };
    turnOn("dark");
    turnOn("largeType");
    inspectAt(picture + "-dark-large", halvedSize);
    turnOn("desktop");
    turnOn("largeType");
    m_window->resize(m_size);
    QTest::qWait(20);
}

void Desk::inspectAt(const QString& picture, QSize size) const
{
    SCOPED_TRACE(picture.toStdString());
    QTest::qWait(20);
    m_window->resize(size);
    QTest::qWait(150);
    QWidget* shown = m_window.get();
    for (QDialog* dialog : m_window->findChildren<QDialog*>())
        shown = dialog->isVisible() ? dialog : shown;
    if (const QString folder = qEnvironmentVariable("LINKTRIAGE_SCREENSHOTS"); !folder.isEmpty()) {
        EXPECT_TRUE(shown->grab().save(folder + '/' + picture + ".png"));
    }
    if (shown->devicePixelRatio() == 2) {
        EXPECT_FALSE(hasBlownUpPart(shown->grab().toImage()));
    }
    EXPECT_EQ(m_window->size(), size);
    EXPECT_LE(m_window->minimumSizeHint().width(), size.width());
    // A title bar and a panel take their share of the screen.
    EXPECT_LE(m_window->minimumSizeHint().height(), 690);
    inspectWidgetsOf(*m_window);
}

std::string textOfPdf(const std::filesystem::path& path)
{
    const Finished read = run({"pdftotext", "-layout", path, "-"});
    EXPECT_EQ(read.status, 0) << read.err;
    return QString::fromStdString(read.out).simplified().toStdString();
}

} // namespace lt::test
