#include "desk.h"
#include "inspection.h"

#include "casefile/case_file.h"
#include "pages/returns/returns_page.h"
#include "support/returns_cases.h"

#include <QTest>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// The page, laid over the window so that it has the window's look.
class ReturnsDesk : public testing::Test {
protected:
    ReturnsDesk()
    {
        qputenv("XDG_CONFIG_HOME", dir.path().c_str());
        dir.write("linktriage/site.json", R"({"format":1,"paperwork":{"ship_to":"Dock 4"}})");
        addCable("A1", "node07", "Acme", "0012", 0, "R9");
        addCable("B2", "node08", "Acme", "0019", 1, "R10");
        addCable("C3", "node09", "Acme", "1E5", 30, "R10");
        addCable("D4", "node10", "=SUM(1,2)", "<b>@x", 31, "R10");
        dir.write("cases/E5.ltcase", returnCase("E5", "node11", {}, {Part::SwitchPort}, 32).journal());
        dir.write("cases/cured.ltcase", returnCase("F6", "node12", {}, {}).journal());
        dir.write("cases/practice.ltcase", badPortCase({.practice = Practice{"bad-port"}}).journal());
        desk.open();
        for (QWidget* each : desk.window().findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
            each->hide();
        page =
            new ReturnsPage(std::make_shared<records::CaseIndex>(std::vector{dir / "cases"}), dir / "cases");
        page->setParent(&desk.window());
        page->resize(desk.window().size());
        page->show();
        desk.waitUntil("the list", [&] { return desk.text("returnsCount") == "5 parts"; });
    }

    void addCable(const std::string& id, const char* host, const char* vendor, const char* serial, int day,
                  const char* rack) const
    {
        dir.write("cases/" + id + ".ltcase", returnCase(id, host,
                                                        {{"cable_vendor", vendor},
                                                         {"cable_part_number", "MCP1650-H002E26"},
                                                         {"cable_serial", serial},
                                                         {"ticket", "HD-" + id}},
                                                        {Part::Cable}, day, rack)
                                                 .journal());
    }

    QTableView& table() const { return dynamic_cast<QTableView&>(desk.widget("returnsTable")); }

    std::vector<std::string> column(records::ReturnColumn which) const
    {
        std::vector<std::string> cells;
        for (int row = 0; row < table().model()->rowCount(); ++row)
            cells.push_back(
                table().model()->index(row, static_cast<int>(which)).data().toString().toStdString());
        return cells;
    }

    std::vector<std::string> hosts() const { return column(records::ReturnColumn::Host); }
    void selectAll() const { QTest::keyClick(&table(), Qt::Key_A, Qt::ControlModifier); }

    ScratchDir dir;
    Desk desk{Desk::Display::Xvfb};
    ReturnsPage* page = nullptr;
};

TEST_F(ReturnsDesk, FiltersSortsShowsRepeatsAndOpensACase)
{
    EXPECT_THAT(hosts(), ElementsAre("node11", "node10", "node09", "node08", "node07"));
    desk.type("foundUntil", "2031-03");
    EXPECT_THAT(hosts(), ElementsAre("node08", "node07"));
    desk.type("foundFrom", "2031-03-05");
    EXPECT_THAT(hosts(), ElementsAre("node08"));
    desk.type("foundFrom", "5 March");
    desk.press(Qt::Key_Return);
    EXPECT_THAT(desk.text("returnsNotice"), HasSubstr("Write it as 2031-03-04"));
    desk.type("foundFrom", "");
    desk.type("foundUntil", "");
    EXPECT_FALSE(desk.shows("returnsNotice"));
    desk.choose("rackFilter", "R10");
    desk.choose("vendorFilter", "Acme");
    EXPECT_THAT(hosts(), ElementsAre("node09", "node08"));
    desk.choose("rackFilter", "All racks");
    desk.choose("repeats", "2 serials from 0012 to 0019");
    table().sortByColumn(static_cast<int>(records::ReturnColumn::Rack), Qt::AscendingOrder);
    EXPECT_THAT(column(records::ReturnColumn::Rack), ElementsAre("R9", "R10"));

    std::filesystem::path asked;
    QObject::connect(page, &ReturnsPage::openAsked, [&](const std::filesystem::path& file) { asked = file; });
    desk.type("searchReturns", "hd-b");
    selectAll();
    desk.click("openReturnCase");
    EXPECT_EQ(asked.filename(), "B2.ltcase");
}

TEST_F(ReturnsDesk, SetsTheNumberAndStateInTheCasesAndSaysWhichIsLocked)
{
    auto held = CaseFile::open(dir / "cases/B2.ltcase");
    desk.choose("vendorFilter", "Acme");
    selectAll();
    desk.type("returnRmaNumber", "RMA-0077");
    desk.choose("returnState", "Shipped");
    desk.click("setReturn");
    EXPECT_THAT(desk.text("returnsNotice"),
                AllOf(HasSubstr("2 parts were changed"), HasSubstr("B2.ltcase is open in another")));
    EXPECT_THAT(column(records::ReturnColumn::State), ElementsAre("Shipped", "To request", "Shipped"));

    page->setOpenCaseWriter([&](const std::filesystem::path& file, const event::PaperworkSet& set) {
        return file.filename() == "B2.ltcase" ? std::optional(held->append({held->record().lastAt, set}))
                                              : std::nullopt;
    });
    desk.click("setReturn");
    EXPECT_EQ(held->record().paperwork.at("return_state"), "shipped");
    EXPECT_EQ(readCase(dir / "cases/A1.ltcase")->paperwork.at("rma_number"), "RMA-0077");
    addCable("G7", "node13", "Acme", "MT2041X0017", 33, "R10");
    page->hide();
    page->show();
    desk.waitUntil("the new case", [&] { return desk.text("returnsCount") == "4 of 6 parts"; });
    EXPECT_EQ(desk.text("returnsChosen"), "3 parts selected");
    desk.choose("vendorFilter", "All vendors");
    table().selectRow(3);
    inspectWidgetsOf(*page);
    if (const QString folder = qEnvironmentVariable("LINKTRIAGE_SCREENSHOTS"); !folder.isEmpty())
        page->grab().save(folder + "/returns.png");
    desk.choose("stateFilter", "To request");
    EXPECT_THAT(hosts(), ElementsAre("node13", "node11", "node10"));
}

TEST_F(ReturnsDesk, TheWorkbookKeepsTextAsText)
{
    desk.click("exportReturns");
    desk.pickFile("list");
    const Finished read =
        run({"/usr/bin/python3", "-c",
             "import openpyxl, sys\n"
             "for row in openpyxl.load_workbook(sys.argv[1]).active.iter_rows(min_col=2, max_col=3):\n"
             "    print(*[c.data_type + ':' + c.value for c in row if c.value])",
             dir / "cases/list.xlsx"});
    EXPECT_EQ(read.out, "s:Serial number s:Vendor\ns:Example Networks\ns:<b>@x s:=SUM(1,2)\ns:1E5 "
                        "s:Acme\ns:0019 s:Acme\ns:0012 s:Acme\n")
        << read.err;
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir / "cases"), {}), 8);
}

TEST_F(ReturnsDesk, SavesAndPrintsOneReturnOfTheSelectedParts)
{
    desk.choose("vendorFilter", "Acme");
    selectAll();
    desk.click("makeReturn");
    desk.pickFile("box");
    const auto rightParts =
        AllOf(HasSubstr("Return of 3 parts"), HasSubstr("Dock 4"), HasSubstr("0012 HD-A1"),
              HasSubstr("proof for item 3"), Not(HasSubstr("HD-D4")));
    EXPECT_THAT(textOfPdf(dir / "cases/box.pdf"), rightParts);
    EXPECT_THAT(desk.text("returnsNotice"), HasSubstr("Still missing"));

    desk.click("printReturn");
    desk.printTo(dir / "printed.pdf");
    EXPECT_THAT(textOfPdf(dir / "printed.pdf"), rightParts);
    if (const QString folder = qEnvironmentVariable("LINKTRIAGE_SCREENSHOTS"); !folder.isEmpty())
        std::filesystem::copy_file(dir / "printed.pdf", (folder + "/return.pdf").toStdString(),
                                   std::filesystem::copy_options::overwrite_existing);
}

} // namespace
} // namespace lt::test
