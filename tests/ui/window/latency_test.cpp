#include "desk.h"

#include "casefile/site_settings.h"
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
    desk.click("startJob");
    EXPECT_THAT(desk.text("jobNotice"), HasSubstr("its peer"));
    desk.type("sweepPeer", "node02");
    desk.type("sweepThresholds", "100, soon");
    desk.click("startJob");
    EXPECT_THAT(desk.text("jobNotice"), HasSubstr("\"soon\""));
    desk.inspect("latency-problem");

    desk.type("sweepThresholds", "1000, 100");
    desk.choose("sweepTransport", "TCP");
    desk.type("sweepPeerAddress", "127.0.0.1");
    desk.type("sweepLength", "2000");
    desk.choose("sweepLengthUnit", "round trips");
    desk.click("startJob");
    EXPECT_THAT(desk.text("loginQuestion"), HasSubstr("SHA256:"));
    desk.click("sendLogin");
    desk.widget("startJob");
    ASSERT_EQ(desk.text("jobActivity"), "Finished") << desk.text("mainWindow");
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
    desk.click("startJob");
    desk.waitUntil("a row", [&] { return table.rowCount() > 0; });
    desk.inspect("latency-running");
    desk.click("cancelJob");
    EXPECT_THAT(desk.text("jobActivity"), HasSubstr("Cancelled"));
    EXPECT_THAT(table.rowCount(), testing::AllOf(testing::Gt(0), testing::Lt(8)));
    desk.click("back");
    EXPECT_EQ(desk.text("host"), "node01");
}

void fillInSweep(const Desk& desk)
{
    desk.click("measureLatency");
    desk.type("sweepHost", "node01");
    desk.type("sweepPeer", "node02");
    desk.type("sweepPeerAddress", "127.0.0.1");
}

TEST(WindowLatency, UsesSudoWhenAsked)
{
    const SshdLab lab(SshdLab::withSudo);
    lab.allowSudo("tech ALL=(root) ALL");
    Desk desk;
    desk.open({.sshConfig = lab.sshConfig()});
    fillInSweep(desk);
    desk.widget("sudo").setProperty("checked", true);
    desk.click("startJob");
    EXPECT_THAT(desk.text("loginQuestion"), HasSubstr("sudo on node0"));
    desk.click("cancelLogin");
    EXPECT_THAT(desk.text("jobActivity"), HasSubstr("Cancelled"));
}

TEST(WindowLatency, UploadsNothingWhereTheProbeIsTurnedOff)
{
    const SshdLab lab;
    Launch launch{.sshConfig = lab.sshConfig(), .settings = builtInSettings()};
    launch.settings.useProbe = false;
    Desk desk;
    desk.open(launch);
    fillInSweep(desk);
    desk.click("startJob");
    EXPECT_THAT(desk.text("jobNotice"), HasSubstr("the probe, which is turned off"));
    EXPECT_FALSE(desk.shows("cancelJob"));
}

} // namespace
} // namespace lt::test
