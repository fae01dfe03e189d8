#include "desk.h"

#include "labs/sshd_lab.h"

#include <QTableWidget>

namespace lt::test {
namespace {

using testing::HasSubstr;

TEST(WindowLatency, SweepsOverTcpBetweenRealSshds)
{
    const SshdLab lab;
    std::filesystem::remove(lab.dir() / "known_hosts");
    Desk desk;
    desk.open({.sshConfig = lab.sshConfig()});
    desk.type("host", "node01");
    desk.inspect("start-latency");
    desk.click("measureLatency");
    desk.click("startSweep");
    EXPECT_THAT(desk.text("sweepProblem"), HasSubstr("its peer"));
    desk.type("sweepPeer", "node02");
    desk.type("sweepThresholds", "100, soon");
    desk.click("startSweep");
    EXPECT_THAT(desk.text("sweepProblem"), HasSubstr("\"soon\""));
    desk.inspect("latency-problem");

    desk.type("sweepThresholds", "1000, 100");
    desk.choose("sweepTransport", "TCP");
    desk.type("sweepPeerAddress", "127.0.0.1");
    desk.type("sweepLength", "2000");
    desk.choose("sweepLengthUnit", "round trips");
    desk.click("startSweep");
    EXPECT_THAT(desk.text("loginQuestion"), HasSubstr("SHA256:"));
    desk.click("sendLogin");
    desk.widget("startSweep");
    ASSERT_EQ(desk.text("sweepActivity"), "Finished") << desk.text("mainWindow");
    const auto& table = dynamic_cast<QTableWidget&>(desk.widget("sweepTable"));
    ASSERT_EQ(table.rowCount(), 8);
    EXPECT_EQ(table.item(7, 0)->text().toStdString(), "65,536");
    EXPECT_EQ(table.item(7, 1)->text().toStdString(), "2,000");
    EXPECT_EQ(table.horizontalHeaderItem(9)->text().toStdString(), "> 1 ms");
    EXPECT_THAT(desk.text("sweepHeadline"), HasSubstr("outlier"));
    EXPECT_THAT(desk.text("sweepPath"), HasSubstr("whole round trips"));
    desk.inspect("latency");

    // Rows show as they come, and stay after Cancel.
    desk.type("sweepLength", "2");
    desk.choose("sweepLengthUnit", "seconds");
    desk.click("startSweep");
    desk.waitUntil("a row", [&] { return table.rowCount() > 0; });
    desk.inspect("latency-running");
    desk.click("cancelSweep");
    EXPECT_EQ(desk.text("sweepActivity"), "Cancelled");
    EXPECT_THAT(table.rowCount(), testing::AllOf(testing::Gt(0), testing::Lt(8)));
    desk.click("leaveLatency");
    EXPECT_EQ(desk.text("host"), "node01");
}

} // namespace
} // namespace lt::test
