// One page of each kind on a screen of 2560x1600 at double scale.

#include "desk.h"
#include "inspection.h"

#include "labs/ibsim_lab.h"
#include "labs/sshd_lab.h"

#include <QAbstractButton>
#include <QApplication>
#include <QScrollArea>

namespace lt::test {
namespace {

class WindowAtDoubleScale : public testing::Test {
protected:
    /// Since every kind of page comes by here, this also sees that the Tab key reaches all of it.
    void visit(const QString& page) const
    {
        ASSERT_EQ(desk.window().devicePixelRatio(), 2);
        desk.inspect("double-" + page);
        QSet<const QWidget*> reached;
        const auto all = desk.window().findChildren<QWidget*>();
        for (int stop = 0; stop < 60; ++stop) {
            desk.press(Qt::Key_Tab);
            reached << QApplication::focusWidget();
        }
        for (const QWidget* each : all) {
            const auto* button = qobject_cast<const QAbstractButton*>(each);
            if (each->isVisible() && each->isEnabled() && (each->focusPolicy() & Qt::TabFocus) &&
                !each->focusProxy() && !(button && button->group())) {
                EXPECT_TRUE(reached.contains(each))
                    << page.toStdString() << ": " << each->objectName().toStdString();
            }
        }
    }

    ScratchDir dir;
    Desk desk{Desk::Display::DoubleScale};
};

TEST_F(WindowAtDoubleScale, ShowsACase)
{
    desk.open({.caseFile = dir / "case"});
    visit("start");
    const QImage sharp = desk.window().grab().toImage();
    EXPECT_TRUE(hasBlownUpPart(
        sharp.scaled(sharp.size() / 2, Qt::KeepAspectRatio, Qt::SmoothTransformation).scaled(sharp.size())));
    desk.click("byPhone");
    visit("phone");
    desk.click("back");

    desk.click("practise");
    desk.click("speed60");
    while (const auto step = desk.nextStep(dir / "case")) {
        if (step->number == 2) {
            visit("step");
            desk.click("helpdesk");
        }
        desk.click("done");
    }
    visit("verdict");
    desk.click("helpdesk");
    desk.click("toReport");
    desk.click("addPhotos");
    desk.pickFile(LINKTRIAGE_SOURCE_DIR "/docs/images/port.png");
    dynamic_cast<QScrollArea&>(desk.widget("formScroller")).ensureWidgetVisible(&desk.widget("caption1"));
    desk.waitUntil("the window", [this] { return QApplication::activeWindow() == &desk.window(); });
    visit("report");
}

TEST_F(WindowAtDoubleScale, ShowsASurveyAndAPort)
{
    const IbsimLab lab;
    lab.console({R"(PerformanceSet "leaf1"[2] PortCounters.SymbolErrorCounter=52000)"});
    desk.open({.sshConfig = lab.sshConfig(), .caseFile = dir / "case"});
    desk.click("surveyCluster");
    desk.type("surveyHosts", "node[01-04]");
    desk.type("surveySeconds", "0");
    desk.click("startJob");
    desk.widget("exportSurvey");
    visit("survey");
    desk.click("diagnoseLink");
    desk.widget("start");
    visit("port");
}

TEST_F(WindowAtDoubleScale, ShowsALoginAndLatency)
{
    const SshdLab lab;
    std::filesystem::remove(lab.dir() / "known_hosts");
    desk.open({.sshConfig = lab.sshConfig()});
    desk.click("measureLatency");
    desk.type("sweepHost", "node01");
    desk.type("sweepPeer", "node02");
    desk.type("sweepPeerAddress", "127.0.0.1");
    desk.choose("sweepTransport", "TCP");
    desk.type("sweepSizes", "64");
    desk.click("startJob");
    desk.widget("sendLogin");
    visit("login");
    desk.click("sendLogin");
    desk.widget("startJob");
    ASSERT_EQ(desk.text("jobActivity"), "Finished");
    visit("latency");
}

} // namespace
} // namespace lt::test
