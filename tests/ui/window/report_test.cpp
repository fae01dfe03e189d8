#include "desk.h"

#include "casefile/case_file.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QScrollArea>
#include <QTest>

namespace lt::test {
namespace {

class ReportForm : public testing::Test {
protected:
    ReportForm() { qputenv("XDG_CONFIG_HOME", dir.path().c_str()); }

    /// Opens the report of a new case with a bad switch port; with `parts`, of one that names those.
    std::filesystem::path openReport(const char* name, const std::string& parts = R"("switch_port")")
    {
        std::string journal = contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/case-format-1.jsonl");
        journal.erase(journal.find(R"({"event":"paperwork")"));
        if (const std::string mark = R"("practice":{"scenario":"bad-port","seed":3},)"; !practice)
            journal.erase(journal.find(mark), mark.size());
        const std::string named = R"("parts":["switch_port"])";
        auto file =
            dir.write(name, journal.replace(journal.find(named), named.size(), R"("parts":[)" + parts + "]"));
        desk.open({.reopen = file});
        desk.click("toReport");
        return file;
    }

    void reach(const QString& name) const
    {
        dynamic_cast<QScrollArea&>(desk.widget("formScroller"))
            .ensureWidgetVisible(&desk.widget(name), 0, 200);
    }

    void awaitPreview(const QString& words) const
    {
        desk.waitUntil(words.toStdString(),
                       [&] { return desk.widget("preview").accessibleDescription().contains(words); });
    }

    bool practice = false;
    ScratchDir dir;
    Desk desk;
};

TEST_F(ReportForm, ShowsWhatIsMissingAndRemembersTheSite)
{
    openReport("first.ltcase");
    EXPECT_EQ(desk.text("missing"), "Still missing: Ticket, Contract, Technician, Contact, Ship to");
    desk.inspect("report-empty");
    desk.choose("template", "Dell");
    awaitPreview("Service tag");
    for (const char* key : {"ticket", "technician", "server_serial", "contact", "ship_to"})
        desk.type(key, QString("My ") + key);
    awaitPreview("My ship_to");
    EXPECT_THAT(desk.text("missing"), testing::HasSubstr("Nothing is missing"));
    desk.inspect("report-filled");

    const auto second = openReport("second.ltcase");
    EXPECT_EQ(desk.text("ship_to"), "My ship_to");
    EXPECT_EQ(desk.text("missing"), "Still missing: Ticket, Service tag");
    desk.widget("editTemplate").setFocus();
    QTest::keyClick(&desk.widget("editTemplate"), Qt::Key_Tab);
    EXPECT_TRUE(desk.widget("ticket").hasFocus());
    desk.close();
    EXPECT_EQ(readCase(second)->paperwork.at("contact"), "My contact");
}

TEST_F(ReportForm, TakesPhotosMasksAndSavesOneOfTwoRequests)
{
    const auto file = openReport("node02.ltcase", R"("cable","switch_port")");
    desk.type("switch_port_rma_number", "RMA-2");
    desk.choose("request", "Only request 2: switch port");
    desk.click("addPhotos");
    desk.pickFile(LINKTRIAGE_SOURCE_DIR "/docs/images/port.png");
    desk.type("caption1", "Behind node02");
    QTest::keyClick(&desk.widget("mask"), Qt::Key_Space);
    awaitPreview("Switch switch-A");
    QTest::keyClick(&desk.widget("keepPhotos"), Qt::Key_Space);
    EXPECT_THAT(desk.text("aliases"), testing::HasSubstr("host-A is node02"));
    desk.inspect("report-masked");
    reach("addPhotos");
    desk.inspect("report-photos");

    desk.click("savePdf");
    EXPECT_THAT(desk.text("fileNameEdit"), testing::HasSubstr("rma-Y5-779-switch_port-masked.pdf"));
    desk.pickFile(dir / "rma.pdf");
    EXPECT_THAT(desk.text("reportNotice"), testing::HasSubstr("photos are not masked"));
    EXPECT_THAT(textOfPdf(dir / "rma.pdf"),
                testing::AllOf(testing::HasSubstr("RMA request 2 of 2"), testing::HasSubstr("RMA-2"),
                               testing::HasSubstr("Behind host-A"),
                               testing::Not(testing::HasSubstr("request 1 of 2"))));
    desk.window().findChild<QAction*>("label")->trigger();
    desk.pickFile(dir / "label.pdf");
    EXPECT_THAT(textOfPdf(dir / "label.pdf"), testing::HasSubstr("RMA-2"));

    desk.click("seeAllPages");
    EXPECT_GT(desk.widget("allPages").findChildren<QWidget*>("preview").size(), 3);
    desk.click("closeDialog");
    desk.click("removePhoto1");
    EXPECT_THAT(readCase(file)->photos, testing::IsEmpty());
}

TEST_F(ReportForm, CopiesPrintsAndNamesItsFilesAfterTheHostAndTicket)
{
    openReport("first.ltcase");
    desk.type("ticket", "HD/7");
    desk.click("copyForTicket");
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(),
                testing::AllOf(testing::HasSubstr("leaf1 port 2 is faulty."),
                               testing::HasSubstr("Serial number: SIM-"),
                               testing::HasSubstr("Update the records")));
    desk.click("printReport");
    desk.printTo(dir / "printed.pdf");
    EXPECT_THAT(
        textOfPdf(dir / "printed.pdf"),
        testing::AllOf(testing::HasSubstr("HD/7"), testing::Not(testing::HasSubstr("Update the records"))));

    desk.window().findChild<QAction*>("siteCopy")->trigger();
    const std::string offered = desk.text("fileNameEdit");
    EXPECT_EQ(offered, "rma-Y5-779-node02-HD-7-site.pdf");
    desk.pickFile(offered);
    EXPECT_THAT(textOfPdf(dir / offered), testing::HasSubstr("Update the records"));

    QGuiApplication::clipboard()->clear();
    desk.click("toVerdict");
    desk.click("copyVerdict");
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(),
                testing::HasSubstr("leaf1 port 2 is faulty."));
}

TEST_F(ReportForm, PracticeStoresNothingForRealCasesAndItsFilesSaySo)
{
    practice = true;
    const auto file = openReport("first.ltcase");
    desk.type("contract", "Made up");
    desk.choose("template", "Dell");
    QTest::keyClick(&desk.widget("mask"), Qt::Key_Space);
    desk.click("editTemplate");
    EXPECT_THAT(desk.text("reportNotice"), testing::HasSubstr("can't edit templates"));
    desk.click("savePdf");
    EXPECT_THAT(desk.text("fileNameEdit"), testing::HasSubstr("practice-rma-Y5-779"));
    desk.pickFile(dir / "rma.pdf");
    desk.close();
    EXPECT_EQ(readCase(file)->paperwork.at("contract"), "Made up");
    EXPECT_FALSE(std::filesystem::exists(dir / "linktriage/site.json"));
    EXPECT_FALSE(std::filesystem::exists(dir / "linktriage/templates"));
}

} // namespace
} // namespace lt::test
