// What makes the window usable in a loud aisle: its look, cues, completion and hints.

#include "desk.h"

#include "desktop/preferences.h"
#include "pages/start/scenario_titles.h"
#include "practice/scenario.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QCompleter>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusUnixFileDescriptor>
#include <QDBusVirtualObject>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTest>
#include <QToolTip>

#include <mutex>
#include <poll.h>
#include <unistd.h>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Comfort : public testing::Test {
protected:
    Comfort() { qputenv("XDG_CONFIG_HOME", dir.path().c_str()); }

    void practise(const std::string& scenario = "bad-cable")
    {
        desk.open({.scenario = scenario, .caseFile = dir / "case"});
        desk.nextStep(dir / "case");
    }

    void awaitFlash(const QString& words) const
    {
        desk.waitUntil(words.toStdString(),
                       [&] { return desk.shows("flash") && desk.widget("flash").accessibleName() == words; });
    }

    ScratchDir dir;
    Desk desk;
};

TEST_F(Comfort, LargeTypeAndTheDarkThemeAreRemembered)
{
    practise();
    QTest::keyClick(&desk.window(), Qt::Key_F9);
    desk.click("view");
    for (int fromBottom = 0; fromBottom < 3; ++fromBottom) // About, Help, and then Dark
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Up);
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
    EXPECT_EQ(desk.widget("instruction").font().pixelSize(), 50);
    EXPECT_LT(desk.widget("instruction").palette().color(QPalette::Base).lightness(), 64);
    EXPECT_EQ(loadPreferences().value(), (Preferences{Theme::Dark, true}));
}

TEST_F(Comfort, PreferencesOfFormatOneOpenWholeAndUnreadableOnesAreLeftAlone)
{
    dir.write("linktriage/window.json",
              contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/window-format-1.json"));
    EXPECT_EQ(loadPreferences().value(), (Preferences{Theme::Dark, true, false, {"node02", "node01"}}));

    const auto file = dir.write("linktriage/window.json", R"({"format":2})");
    desk.open();
    EXPECT_THAT(desk.text("startProblem"), HasSubstr("window.json can't be used"));
    QTest::keyClick(&desk.window(), Qt::Key_F9);
    EXPECT_EQ(contentOf(file), R"({"format":2})");
}

TEST_F(Comfort, EachCueFlashesAndSoundsUntilSoundsAreTurnedOff)
{
    const auto player = dir.write("bin/paplay", "#!/bin/sh\n/usr/bin/cksum <\"$1\" >>\"${0%/*}/played\"\n"
                                                "/bin/cp \"$1\" \"${0%/*}/last.wav\"\n");
    std::filesystem::permissions(player, std::filesystem::perms::owner_all);
    qputenv("PATH", (dir / "bin").c_str() + (":" + qgetenv("PATH")));
    const auto tunes = [this] {
        auto lines =
            QString::fromStdString(readFile(dir / "bin/played").value_or("")).split('\n', Qt::SkipEmptyParts);
        lines.removeDuplicates();
        return lines.size();
    };
    practise();
    awaitFlash("Trial over");
    desk.click("pullOrPlug");
    awaitFlash("Link down");
    desk.inspect("flash");
    desk.click("wrongCable");
    awaitFlash("Wrong cable");
    desk.click("wrongCable");
    desk.waitUntil("three tunes", [&] { return tunes() == 3; });
    EXPECT_EQ(run({"python3", "-c", "import sys, wave; assert wave.open(sys.argv[1]).getnframes() > 5000",
                   dir / "bin/last.wav"})
                  .status,
              0);

    QTest::keyClick(&desk.window(), Qt::Key_F8);
    desk.click("speed1");
    desk.click("pullOrPlug");
    awaitFlash("Link up");
    desk.waitUntil("the flash to end", [this] { return !desk.shows("flash"); });
    EXPECT_EQ(tunes(), 3);
}

/// Stands in for logind and the screen saver.
class Inhibitors : public QDBusVirtualObject {
public:
    QString introspect(const QString& /*path*/) const override { return {}; }

    bool handleMessage(const QDBusMessage& call, const QDBusConnection& bus) override
    {
        const std::lock_guard lock(m_mutex);
        m_calls << call.interface() + "." + call.member() + " " + call.signature();
        std::array<int, 2> ends{};
        if (!call.interface().contains("login1") || ::pipe(ends.data()) != 0)
            return bus.send(call.createReply(1U));
        m_lock = Descriptor(ends[0]);
        const Descriptor theirs(ends[1]);
        return bus.send(call.createReply(QVariant::fromValue(QDBusUnixFileDescriptor(theirs.get()))));
    }

    QStringList calls()
    {
        const std::lock_guard lock(m_mutex);
        return m_calls;
    }

    bool sleepIsBlocked()
    {
        const std::lock_guard lock(m_mutex);
        pollfd held{m_lock.get(), POLLIN};
        return m_lock && ::poll(&held, 1, 0) == 0;
    }

private:
    std::mutex m_mutex;
    QStringList m_calls;
    Descriptor m_lock;
};

TEST_F(Comfort, TheLaptopStaysAwakeForJustAsLongAsTheCaseRuns)
{
    const std::string address = "unix:path=" + (dir / "bus").string();
    Process daemon({"dbus-daemon", "--session", "--print-address", "--address=" + address});
    ASSERT_TRUE(daemon.readLine()) << daemon.errors();
    for (const char* name : {"DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"})
        qputenv(name, address.c_str());
    Inhibitors desktop;
    auto bus = QDBusConnection::connectToBus(address.c_str(), "desktop");
    ASSERT_TRUE(bus.registerService("org.freedesktop.login1") &&
                bus.registerService("org.freedesktop.ScreenSaver") &&
                bus.registerVirtualObject("/org/freedesktop", &desktop, QDBusConnection::SubPath));

    practise();
    desk.waitUntil("both requests", [&] { return desktop.calls().size() == 2; });
    EXPECT_THAT(desktop.calls(), testing::UnorderedElementsAre("org.freedesktop.login1.Manager.Inhibit ssss",
                                                               "org.freedesktop.ScreenSaver.Inhibit ss"));
    QTest::qWait(500);
    EXPECT_TRUE(desktop.sleepIsBlocked());
    desk.click("stop");
    desk.click("confirmStop");
    desk.waitUntil("the lock to be let go", [&] { return !desktop.sleepIsBlocked(); });
    QDBusConnection::disconnectFromBus("desktop");
}

TEST_F(Comfort, RecentHostsAndAliasesCompleteAsYouType)
{
    remember([](Preferences& preferences) { preferences.recentHosts = {"node77", "login1"}; });
    dir.write("more/a.conf", "Host=node02 \"node03\" # node04\nInclude " + (dir / "config").string());
    const auto config = dir.write("config", "Include " + (dir / "more/*.conf").string() +
                                                "\n  host node01 node* !node09\r\n    HostName nodeless\n");
    desk.open({.sshConfig = config});
    desk.type("host", "nod");
    auto& field = dynamic_cast<QLineEdit&>(desk.widget("host"));
    QAbstractItemView* popup = field.completer()->popup();
    desk.waitUntil("the list", [&] { return popup->isVisible(); });
    QStringList offered;
    for (int row = 0; row < popup->model()->rowCount(); ++row)
        offered << popup->model()->index(row, 0).data().toString();
    EXPECT_THAT(offered, ElementsAre("node77", "node01", "node02", "node03"));
    QTest::keyClick(popup, Qt::Key_Down);
    EXPECT_EQ(field.text(), "node77");
}

TEST_F(Comfort, ACounterIsExplainedOnHoverAndOnSelection)
{
    practise();
    desk.click("showCounters");
    auto& table = dynamic_cast<QAbstractItemView&>(desk.widget("counters"));
    const QPoint first = table.visualRect(table.model()->index(0, 0)).center();
    QHelpEvent hover(QEvent::ToolTip, first, table.viewport()->mapToGlobal(first));
    QApplication::sendEvent(table.viewport(), &hover);
    EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("Damaged symbols"));
    EXPECT_THAT(table.model()->index(0, 2).data().toString().toStdString(), HasSubstr("(+"));
    QTest::keyClick(&table, Qt::Key_Down);
    EXPECT_EQ(desk.text("counterMeaning"),
              counterNamed(table.currentIndex().data().toString().toStdString())->meaning());
    desk.inspect("counters");
}

TEST_F(Comfort, EveryScenarioHasATitle)
{
    for (const std::string& name : scenarioNames())
        EXPECT_NE(scenarioTitle(name).toStdString(), name);
}

} // namespace
} // namespace lt::test
