// A case by touch alone, and by the keyboard alone.

#include "desk.h"

#include "support/text_search.h"
#include "window/case_folder.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QScrollBar>
#include <QTest>

namespace lt::test {
namespace {

using testing::HasSubstr;

int scrolledIn(const Desk& desk, const QString& name)
{
    return dynamic_cast<QAbstractScrollArea&>(desk.widget(name)).verticalScrollBar()->value();
}

TEST(WindowByTouch, WalksACaseAndSteersItsPlots)
{
    const ScratchDir dir;
    Desk desk;
    desk.open({.caseFile = dir / "case"});
    desk.tap("practise");
    desk.tap("speed60");
    ASSERT_TRUE(desk.nextStep(dir / "case"));
    desk.tap("done");
    ASSERT_TRUE(desk.nextStep(dir / "case"));

    const auto chart = [&] { return desk.widget("chart").grab().toImage(); };
    desk.tapTwice("chart", QPoint(300, 60));
    desk.widget("backToLive");
    desk.tapTwice("chart", QPoint(400, 60));
    desk.drag("chart", {600, 0});
    const QImage atTheStart = chart();
    desk.drag("chart", {-120, 0});
    desk.waitUntil("the plots to move", [&] { return chart() != atTheStart; });
    desk.tap("backToLive");
    EXPECT_FALSE(desk.shows("backToLive"));

    desk.tap("showCounters");
    const std::string first = desk.text("counterMeaning");
    desk.tap("counters", QPoint(60, 120));
    EXPECT_NE(desk.text("counterMeaning"), first);
    desk.tap("closeDialog");

    do
        desk.tap("done");
    while (desk.nextStep(dir / "case"));
    desk.tap("toReport");
    desk.tap("mask", QPoint(12, 18));
    EXPECT_THAT(desk.text("aliases"), HasSubstr("node02"));

    // A drag that starts on a button scrolls, and neither presses it nor spoils the next tap.
    desk.drag("editTemplate", {0, -80});
    EXPECT_GT(scrolledIn(desk, "formScroller"), 20);
    EXPECT_FALSE(desk.shows("reportNotice"));
    desk.tap("toVerdict");
    desk.widget("verdictPage");
}

TEST(WindowByTouch, ScrollsTheCasesAndOpensOne)
{
    std::filesystem::remove_all(usualCaseFolder());
    std::filesystem::create_directories(usualCaseFolder());
    const auto fixture = contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/case-format-1.jsonl");
    for (const char letter : std::string("ABCDEFGHJKLM")) {
        const auto id = letter + std::string("5-779");
        ASSERT_TRUE(writeFileAtomically(usualCaseFolder() / (id + ".ltcase"),
                                        withAllReplaced(fixture, "Y5-779", id)));
    }
    Desk desk;
    desk.open();
    desk.waitUntil("the cases", [&] { return desk.text("caseCount").ends_with("to open one."); });
    desk.inspect("many-cases");
    desk.drag("cases", {0, -120});
    EXPECT_GT(scrolledIn(desk, "cases"), 50);
    desk.tapTwice("cases");
    desk.widget("verdictPage");
}

TEST(WindowByKeyboard, GoesFromTheStartPageToAPdf)
{
    const ScratchDir dir;
    Desk desk;
    const auto pressButton = [&](const QString& name) {
        desk.tabTo(name);
        desk.press(Qt::Key_Return);
    };
    desk.open({.caseFile = dir / "case"});
    desk.tabTo("scenario");
    desk.press(Qt::Key_Down);
    pressButton("practise");
    desk.tabTo("speed1");
    desk.press(Qt::Key_Right);
    desk.press(Qt::Key_Right);
    desk.press(Qt::Key_Space);
    EXPECT_TRUE(desk.widget("speed60").property("checked").toBool());

    ASSERT_TRUE(desk.nextStep(dir / "case"));
    desk.widget("done");
    desk.tabTo("casePlots");
    desk.press(Qt::Key_Plus);
    desk.widget("backToLive");
    desk.inspect("plots-in-focus");
    pressButton("done");
    // From here on, the focus waits on the button that goes on.
    while (desk.nextStep(dir / "case")) {
        desk.widget("done");
        desk.press(Qt::Key_Return);
    }
    EXPECT_EQ(desk.text("headline"), "leaf1 port 2 is faulty.");
    desk.press(Qt::Key_Return);
    desk.tabTo("ticket");
    QTest::keyClicks(QApplication::focusWidget(), "HD-20417");
    pressButton("savePdf");
    desk.pickFile(dir / "rma.pdf");
    EXPECT_THAT(textOfPdf(dir / "rma.pdf"), HasSubstr("HD-20417"));
}

} // namespace
} // namespace lt::test
