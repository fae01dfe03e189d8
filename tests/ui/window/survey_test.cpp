#include "desk.h"

#include "cluster/trouble_mark.h"
#include "labs/fat_tree.h"
#include "labs/ibsim_lab.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>
#include <QTest>

namespace lt::test {
namespace {

using testing::HasSubstr;

TEST(WindowSurvey, RanksASubnetAndOpensCasesOnItsLinks)
{
    const ScratchDir dir;
    const IbsimLab lab(dir.write("fabric.net", fatTree(128, {{70, "w=1"}})));
    std::vector<std::string> faults{R"(Unlink "node128"[1])"};
    for (const auto& [port, counter] : {std::pair{R"("leaf1"[2])", "SymbolErrorCounter=52000"},
                                        {R"("leaf2"[40])", "PortRcvErrors=310"},
                                        {R"("leaf2"[9])", "SymbolErrorCounter=77"},
                                        {R"("leaf2"[10])", "LinkErrorRecoveryCounter=12"},
                                        {R"("leaf4"[5])", "SymbolErrorCounter=65535"},
                                        {R"("node50"[1])", "PortRcvRemotePhysicalErrors=290"},
                                        {R"("leaf3"[20])", "PortXmitDiscards=4000"}})
        faults.push_back(std::string("PerformanceSet ") + port + " PortCounters." + counter);
    lab.console(faults);

    Desk desk;
    desk.open({.sshConfig = lab.sshConfig(), .caseFile = dir / "case"});
    desk.click("surveyCluster");
    desk.type("surveyHosts", "node[01-128");
    desk.click("startJob");
    EXPECT_THAT(desk.text("jobNotice"), HasSubstr("brackets"));
    desk.inspect("survey-problem");

    // What needs no second sweep shows at once, and stays after Cancel.
    const auto& table = dynamic_cast<QTableView&>(desk.widget("linkTable"));
    const auto cell = [&](int row, int column) {
        return table.model()->index(row, column).data().toString().toStdString();
    };
    desk.type("surveyHosts", "node[01-128]");
    desk.type("surveySeconds", "600");
    desk.click("startJob");
    desk.waitUntil("two rows", [&] { return table.model()->rowCount() == 2; });
    desk.inspect("survey-running");
    desk.click("cancelJob");
    EXPECT_THAT(desk.text("jobActivity"), HasSubstr("Cancelled"));
    EXPECT_EQ(cell(0, 2), "node70 port 1");

    desk.type("surveySeconds", "0");
    desk.click("startJob");
    desk.waitUntil("the end", [&] { return desk.text("jobActivity") == "Finished"; });
    EXPECT_THAT(desk.text("surveyHeadline"), HasSubstr("8 of 255 links"));
    EXPECT_THAT(desk.text("surveyFinding"), HasSubstr("symbol_error 52,000 at leaf1"));
    EXPECT_THAT(desk.text("surveyRemarks"), HasSubstr("3 bad links meet at leaf2"));
    EXPECT_THAT(desk.text("surveyRemarks"), HasSubstr("node128: No adapter"));
    desk.inspect("survey");
    desk.click("exportSurvey");
    desk.pickFile(dir / "links.csv");
    desk.waitUntil("the file", [&] { return std::filesystem::exists(dir / "links.csv"); });
    EXPECT_THAT(contentOf(dir / "links.csv"), HasSubstr("1,physical,\"node02\""));

    desk.choose("surveyKind", "All links");
    desk.type("surveyFilter", "leaf4");
    EXPECT_EQ(table.model()->rowCount(), 63);
    QHeaderView& header = *table.horizontalHeader();
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {header.sectionPosition(2) + 20, 8});
    EXPECT_EQ(cell(3, 2), "node100 port 1");

    desk.waitUntil("the rows to be laid out", [&] { return table.verticalScrollBar()->maximum() > 0; });
    const int scrolled = table.verticalScrollBar()->value();
    desk.drag("linkTable", {0, -150});
    EXPECT_GT(table.verticalScrollBar()->value(), scrolled + 50);

    // A tap on the map finds a link that the filter hides. The third switch is spine2, with one bad port.
    const QImage map = desk.widget("switchMap").grab().toImage();
    std::vector<QPoint> marks;
    for (int y = 0; y < map.height(); ++y)
        for (int x = 0; x < map.width(); ++x)
            if (map.pixelColor(x, y) == TroubleMark(Trouble::Physical).fill &&
                (marks.empty() || y > marks.back().y() + 20))
                marks.emplace_back(x + 6, y + 6);
    desk.tap("switchMap", marks.at(2));
    EXPECT_THAT(desk.text("surveyFinding"), HasSubstr("port_rcv_errors 310 at leaf2"));
    desk.click("diagnoseLink");
    desk.widget("start");
    desk.inspect("survey-switch-link");
    desk.click("start");
    desk.waitUntil("the case", [&] { return std::filesystem::exists(dir / "case"); });
    EXPECT_THAT(contentOf(dir / "case"), testing::ContainsRegex(R"("device":"0x[0-9a-f]+","port":20)"));
}

} // namespace
} // namespace lt::test
