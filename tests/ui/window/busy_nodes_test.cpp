#include "desk.h"

#include "labs/ibsim_lab.h"
#include "labs/slurm_lab.h"

namespace lt::test {
namespace {

TEST(WindowOnBusyNodes, TheLatencyPageAsksBeforeItSends)
{
    const IbsimLab lab;
    const SlurmLab slurm;
    slurm.installClients(lab.dir() / "node02/home/bin");
    slurm.startJob("node02");
    Desk desk;
    desk.open({.sshConfig = lab.sshConfig()});
    desk.click("measureLatency");
    desk.type("sweepHost", "node01");
    desk.type("sweepPeer", "node02");
    desk.type("sweepPeerAddress", "127.0.0.1");
    desk.choose("sweepTransport", "TCP");
    desk.type("sweepSizes", "64");
    desk.click("startJob");
    EXPECT_THAT(desk.text("loginQuestion"), testing::HasSubstr("node02 runs job 1"));
    EXPECT_THAT(lab.probesOn("node02"), testing::IsEmpty());
    desk.click("sendLogin");
    desk.widget("startJob");
    EXPECT_EQ(desk.text("jobActivity"), "Finished") << desk.text("mainWindow");
}

} // namespace
} // namespace lt::test
