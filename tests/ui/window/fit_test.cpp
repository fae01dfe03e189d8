// The window at the size that it picks by itself, on a screen of 1366x768.

#include "desk.h"
#include "inspection.h"

#include "link/part_query.h"
#include "pages/start/scenario_titles.h"
#include "wizard/steps.h"

#include <QAction>
#include <QDialog>
#include <QPushButton>
#include <QScrollArea>
#include <QTest>

namespace lt::test {
namespace {

class WindowOnALaptop : public testing::Test {
protected:
    explicit WindowOnALaptop(Desk::Display display = Desk::Display::Xvfb) : desk(display) {}

    static bool scrolls(const QWidget* widget)
    {
        return widget && !widget->isWindow() &&
               (qobject_cast<const QScrollArea*>(widget) || scrolls(widget->parentWidget()));
    }

    void expectToFit(const QString& picture) const
    {
        SCOPED_TRACE(picture.toStdString());
        // Less a frame of 4 px, a title bar of 36 px and a panel of 40 px.
        constexpr QSize room(1366 - 8, 768 - 80);
        QTest::qWait(300);
        QWidget* shown = &desk.window();
        for (QDialog* dialog : desk.window().findChildren<QDialog*>())
            shown = dialog->isVisible() ? dialog : shown;
        if (const QString folder = qEnvironmentVariable("LINKTRIAGE_SCREENSHOTS"); !folder.isEmpty()) {
            EXPECT_TRUE(shown->grab().save(folder + "/fit-" + picture + ".png"));
        }
        EXPECT_LE(shown->width(), room.width());
        EXPECT_LE(shown->height(), room.height());
        for (const QPushButton* button : shown->findChildren<QPushButton*>()) {
            if (!button->isVisible() || scrolls(button))
                continue;
            SCOPED_TRACE(button->text().toStdString());
            EXPECT_TRUE(shown->rect().contains(QRect(button->mapTo(shown, QPoint()), button->size())));
            EXPECT_EQ(button->visibleRegion().boundingRect(), button->rect());
            EXPECT_GE(button->width(), button->sizeHint().width());
        }
    }

    void expectDialogToFit(const QString& button, const QString& picture) const
    {
        desk.click(button);
        expectToFit(picture);
        int closed = 0;
        for (QDialog* dialog : desk.window().findChildren<QDialog*>())
            closed += dialog->isVisible() && dialog->close() ? 1 : 0;
        EXPECT_EQ(closed, 1) << picture.toStdString();
    }

    void writeCase(const std::vector<EventKind>& events) const
    {
        auto file = CaseFile::open(caseFile).value();
        for (const auto& what : events)
            ASSERT_TRUE(file.append({std::max(steadyNow(), file.record().lastAt), what}));
    }

    void reopenFromStartPage()
    {
        desk.open({}, Desk::Sizing::ByItself);
        desk.click("openCase");
        desk.pickFile(caseFile);
        desk.widget("messages");
    }

    ScratchDir dir;
    std::filesystem::path caseFile = dir / "case.ltcase";
    Desk desk;
};

class WindowOnAnEnlargedDesktop : public WindowOnALaptop {
protected:
    WindowOnAnEnlargedDesktop() : WindowOnALaptop(Desk::Display::Enlarged) {}
};

TEST_F(WindowOnAnEnlargedDesktop, IsEnlargedOnlyAsFarAsItsPagesFit)
{
    desk.open({.scenario = "bad-fibre", .caseFile = caseFile}, Desk::Sizing::ByItself);
    desk.click("speed60");
    desk.nextStep(caseFile);
    expectToFit("enlarged");
    EXPECT_NEAR(desk.window().devicePixelRatio(), 1, 0.01);
}

TEST_F(WindowOnALaptop, FitsFromTheStartPageToTheReport)
{
    desk.open({.caseFile = caseFile}, Desk::Sizing::ByItself);
    expectToFit("start");
    expectDialogToFit("openCase", "open");
    desk.choose("scenario", scenarioTitle("bad-fibre"));
    desk.click("practise");
    desk.click("speed60");
    desk.nextStep(caseFile);
    expectToFit("step");
    expectDialogToFit("showCounters", "counters");
    expectDialogToFit("showParts", "parts");
    desk.click("helpdesk");
    desk.type("note", "On my way");
    desk.click("sendNote");
    expectToFit("note");

    // The step with the longest answers, beside the wider panel.
    desk.close();
    writeCase({event::Answered{}, event::Asked{{.number = 2, .id = std::string(step_id::backToBack)}}});
    reopenFromStartPage();
    EXPECT_EQ(desk.text("done"), "Yes, it runs straight");
    expectToFit("long-answers");
    desk.click("stop");
    desk.click("confirmStop");
    expectToFit("verdict");
    desk.click("toReport");
    expectToFit("report");
    expectDialogToFit("seeAllPages", "all-pages");
    expectDialogToFit("savePdf", "save");
}

TEST_F(WindowOnALaptop, FitsAReopenedCaseThatHasANote)
{
    writeCase({event::Opened{.id = "K7-042", .target = {"node02", "node01", "", "mlx5_0", 1}},
               event::LinkDescribed{{.nearEnd = {.node = "node02", .device = "mlx5_0", .port = 1}}},
               event::Asked{{.number = 1, .kind = StepKind::Reseat, .instruction = "Reseat the cable."}},
               event::MessageReceived{{.id = "1", .author = "noc", .text = "Take the blue one."}}});
    reopenFromStartPage();
    expectToFit("reopened");
    inspectWidgetsOf(desk.window());
}

TEST_F(WindowOnALaptop, ShowsAModulesTemperatureAmongTheParts)
{
    writeCase({event::Opened{.id = "K7-042", .target = {"node02", "", "", "mlx5_0", 1}},
               event::LinkDescribed{{.nearEnd = {.node = "node02", .device = "mlx5_0", .port = 1}}},
               event::ToolRan{
                   .id = std::string(part_query::toolId),
                   .status = 0,
                   .out = "==== near end ====\nModule Info\n-----------\nTemperature [C] : 61 [-10..80]\n"}});
    desk.open({.reopen = caseFile}, Desk::Sizing::ByItself);
    desk.click("showParts");
    EXPECT_THAT(desk.text("partsDialog"), testing::HasSubstr("61 °C"));
    expectToFit("temperature");
}

TEST_F(WindowOnALaptop, FitsWhateverTextACaseHolds)
{
    const std::string word(400, 'W');
    const std::string text = word + QString(" many words\n").repeated(80).toStdString();
    LinkDescription link{.nearEnd = {.node = text, .device = text, .port = 1}};
    link.nearEnd.identity = {.vendor = text, .serial = text};
    writeCase(
        {event::Opened{.id = text, .target = {word, word, "", "mlx5_0", 1}}, event::LinkDescribed{link},
         event::Asked{{.number = 1,
                       .kind = StepKind::Fit,
                       .unit = Unit{Part::Cable, 1},
                       .neighbour = text,
                       .title = text}},
         event::Answered{.done = true}, event::ToolRan{.id = std::string(part_query::toolId), .status = 0},
         event::Asked{{.number = 2, .title = text, .instruction = text, .reason = text, .command = text}},
         event::MessageReceived{{.id = "1", .author = text, .text = text, .request = Request{}}}});
    desk.open({.reopen = caseFile}, Desk::Sizing::ByItself);
    expectToFit("long-step");
    expectDialogToFit("showCounters", "long-counters");
    expectDialogToFit("showParts", "long-parts");
    expectDialogToFit("closeCase", "long-leaving");
    desk.click("stop");
    desk.click("confirmStop");
    desk.widget("verdictPage");
    expectToFit("long-verdict");
    desk.click("toReport");
    expectToFit("long-report");
    desk.window().findChild<QAction*>("largeType")->trigger();
    desk.click("toVerdict");
    expectToFit("long-large");
    desk.window().findChild<QAction*>("largeType")->trigger();
}

} // namespace
} // namespace lt::test
