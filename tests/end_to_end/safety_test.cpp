// What keeps a case from doing harm, on real Slurm, sshd, OpenSM and network namespaces.

#include "ibsim_case.h"
#include "labs/slurm_lab.h"
#include "stand_in_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

const IbsimTechnician::Fault loudCable{Unit{Part::Cable}, {End::Far}};

json::Value answered(CliSession& session, bool done)
{
    session.process().writeLine(done ? R"({"done":true})" : R"({"done":false})");
    return session.next();
}

std::string textOf(const json::Value& line, const char* key = "text")
{
    return line.value(key, "");
}

TEST(Safety, WaitsForARealSlurmJobAndSaysHowToReturnTheNode)
{
    const SlurmLab slurm;
    IbsimCase lab({loudCable});
    slurm.installClients(lab.lab.dir() / "node02/home/bin");
    slurm.startJob("node02");
    CliSession session(lab.arguments());

    const auto jobs = session.next();
    ASSERT_EQ(textOf(jobs, "id"), "jobs-running") << jobs;
    EXPECT_THAT(textOf(jobs, "reason"), ContainsRegex("job 1 of .* \\(until 2[-0-9]* [:0-9]*\\)"));
    const auto drain = answered(session, false);
    ASSERT_EQ(textOf(drain, "id"), "drain-node") << drain;
    slurm.admin(textOf(drain, "command"));
    session.process().writeLine(R"({"done":true})");
    session.awaitProgress("Waiting for job 1");
    EXPECT_THAT(contentOf(lab.dir / "case"), Not(HasSubstr(R"({"event":"trial")")));

    slurm.endJobsAndDrain("node02");
    EXPECT_THAT(textOf(session.next(), "do"), testing::AnyOf("reseat", "fit"));
    session.process().writeLine(R"({"stop":true})");
    slurm.admin(textOf(session.awaitProgress("return-to-service"), "command"));
    EXPECT_THAT(slurm.admin("sinfo -h -N -n node02 -o %T"), HasSubstr("idle"));
}

TEST(Safety, ASlurmThatDoesNotAnswerIsNotTakenForAnIdleOne)
{
    const SlurmLab slurm;
    IbsimCase lab({loudCable});
    slurm.installClients(lab.lab.dir() / "node02/home/bin");
    slurm.stopController();
    CliSession session(lab.arguments());
    const auto step = session.next();
    EXPECT_EQ(textOf(step, "id"), "node-unchecked");
    EXPECT_THAT(textOf(step, "reason"), HasSubstr("Unable to contact"));
    EXPECT_EQ(textOf(answered(session, false), "verdict"), "inconclusive");
}

TEST(Safety, AsksBeforePullingTheSubnetManagersLink)
{
    IbsimCase lab({loudCable});
    Process standby({"ssh", "-F", lab.lab.sshConfig(), "node02",
                     "OSM_CACHE_DIR=. OSM_TMP_DIR=. opensm -F /dev/null -d2 -f stdout"});
    while (standby.readLine().value().find("Entering STANDBY") == std::string::npos) {
    }
    CliSession session(lab.arguments());
    EXPECT_EQ(textOf(session.next(), "id"), "subnet-manager");
}

TEST(Safety, TellsOfAWrongCableAtTheSwitchEvenWhereItIsTheWitnesss)
{
    IbsimCase lab({loudCable});
    CliSession session(lab.arguments({"--peer", "node01"}));
    ASSERT_FALSE(session.next().contains("id"));

    lab.lab.console({R"(Unlink "node01"[1])"});
    EXPECT_THAT(textOf(session.awaitProgress(R"("wrong-cable")")), HasSubstr("leaf1 port 1 (to node01)"));
    lab.lab.console({R"(Link "node01"[1] "leaf1"[1])"});
    session.awaitProgress("wrong-cable-back");

    // With the right cable out, only the witness sees the switch.
    lab.lab.console({R"(Unlink "node02"[1])", R"(Unlink "leaf1"[8])"});
    EXPECT_THAT(textOf(session.awaitProgress(R"("wrong-cable")")), HasSubstr("leaf1 port 8 (to spine1)"));
    EXPECT_EQ(textOf(answered(session, true), "id"), "wrong-cable");
    EXPECT_THAT(session.progress(),
                AllOf(Not(HasSubstr("leaf1 port 2 (to")), Not(HasSubstr("switch-alarm-off"))));
}

TEST(Safety, ClearsOneStuckCounterAndOnlyOnRequest)
{
    IbsimCase lab({});
    lab.lab.console({R"(PerformanceSet "leaf1"[2] PortCounters.SymbolErrorCounter=65535)",
                     R"(PerformanceSet "leaf1"[2] PortCounters.PortRcvErrors=7)"});
    CliSession session(lab.arguments());
    const auto offer = session.next();
    ASSERT_EQ(textOf(offer, "id"), "clear-counter") << offer;
    const std::string command = textOf(offer, "command");
    const auto counters = [&] {
        const auto address = command.find(" -r ") + 4;
        return lab.lab.run("node01", "perfquery " + command.substr(address, command.rfind(' ') - address))
            .out;
    };
    EXPECT_THAT(counters(), ContainsRegex("SymbolErrorCounter:[.]*65535"));

    session.process().writeLine(R"({"done":true})");
    session.awaitProgress("Trial 1");
    EXPECT_THAT(counters(),
                AllOf(ContainsRegex("SymbolErrorCounter:[.]*0"), ContainsRegex("PortRcvErrors:[.]*7")));
    EXPECT_THAT(session.progress(), HasSubstr("It stood at 65,535"));
}

TEST(Safety, NamesMountsAndTheLoginOnTheLinkAndWatchesTheNodesOtherPorts)
{
    const StandInCase lab({"ethtool"});
    lab.set("node01/faulty", true);
    lab.setEnvironment("node01", "SSH_CONNECTION='192.168.78.2 40000 192.168.78.1 22'");
    // The kernel takes any name as the source of a tmpfs.
    for (const auto& [source, name] : {std::pair{"192.168.78.2:/home", "over-fabric"},
                                       {"192.168.79.2:/apps", "over-management"},
                                       {"10.1.0.1@o2ib:/scratch", "lustre"}}) {
        std::filesystem::create_directory(lab.dir / name);
        lab.lab.asRootOn("node01", {"mount", "-t", "tmpfs", source, lab.dir / name});
    }
    CliSession session(lab.arguments({"--device", "fab0", "--peer", "node02"}));
    auto step = session.next();
    ASSERT_EQ(textOf(step, "id"), "fabric-mounts") << step;
    EXPECT_THAT(textOf(step),
                AllOf(HasSubstr("over-fabric"), HasSubstr("lustre"), Not(HasSubstr("over-management"))));
    ASSERT_EQ(textOf(answered(session, true), "id"), "back-to-back");
    ASSERT_EQ(textOf(answered(session, true), "id"), "login-on-link");
    ASSERT_FALSE(answered(session, true).contains("id"));

    // Nothing tells when the watch has begun, so the wrong cable is pulled until it is seen.
    std::jthread hands([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(Milliseconds(1500))) {
            lab.ip("node02", "link set mgmt0 up\n");
            std::this_thread::sleep_for(Milliseconds(1500));
            lab.ip("node02", "link set mgmt0 down\nlink set fab0 down\n");
        }
    });
    EXPECT_THAT(textOf(session.awaitProgress(R"("wrong-cable")")), HasSubstr("node01 mgmt0 went down"));
}

} // namespace
} // namespace lt::test
