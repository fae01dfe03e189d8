#include "ibsim_case.h"

#include <gmock/gmock.h>

#include <csignal>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::vector<End> bothEnds{End::Near, End::Far};

TEST(InfiniBand, ABadCable)
{
    IbsimCase lab({{Unit{Part::Cable}, bothEnds}});
    lab.giveCablesSerialNumbers();
    EXPECT_EQ(lab.finish({"--peer", "node01"})["parts"], json::Value({"cable"})) << lab.progress;
    EXPECT_EQ(lab.technician.fitted(), (lt::Setup{{1, 0, 0}}));
    EXPECT_THAT(lab.progress, HasSubstr("jobs-unchecked")) << "the lab has no Slurm";
    EXPECT_EQ(countOf("node-unchecked", lab.progress), 1) << lab.progress;
    EXPECT_EQ(countOf(R"("progress":"finding")", lab.progress), 1) << lab.progress;
    EXPECT_THAT(pdfTextOf(lab.dir / "case"), AllOf(HasSubstr("RMA request"), HasSubstr("The cable is faulty"),
                                                   HasSubstr("0x0002c90300b10000"), HasSubstr("LAB-CABLE0-1"),
                                                   HasSubstr("LAB-CABLE1-1"), Not(HasSubstr("SIMULATED"))));
    EXPECT_THAT(pdfTextOf(lab.dir / "case", {"--mask"}),
                AllOf(HasSubstr("Cable found between host-A"), HasSubstr("LAB-CABLE0-1"),
                      HasSubstr("Kernel version")));
    run({"pdfdetach", "-savefile", "case.jsonl", "-o", lab.dir / "masked", lab.dir / "case.pdf"});
    const std::string masked = contentOf(lab.dir / "masked");
    for (const std::string& name : {std::string("node0"), std::string("leaf1"), lab.lab.dir().string()})
        EXPECT_EQ(masked.find(name), std::string::npos) << name;
}

TEST(InfiniBand, ABadSwitchPortThatErrsAtTheSwitchOnly)
{
    IbsimCase lab({{Unit{Part::SwitchPort}, {End::Far}}});
    EXPECT_EQ(lab.finish()["parts"], json::Value({"switch_port"})) << lab.progress;
    EXPECT_EQ(lab.technician.port(), 3);
    EXPECT_THAT(pdfTextOf(lab.dir / "case"), HasSubstr("leaf1 port 2 is faulty"));
}

TEST(InfiniBand, ABadAdapterThatErrsAtTheNodeOnly)
{
    IbsimCase lab({{Unit{Part::Nic}, {End::Near}}});
    const auto verdict = lab.finish({"--spare-nics", "1", "--device", "ibsim0:1"});
    EXPECT_EQ(verdict["parts"], json::Value({"nic"})) << lab.progress;
    EXPECT_FALSE(verdict.contains("by_elimination"));
    EXPECT_THAT(pdfTextOf(lab.dir / "case"), HasSubstr("The adapter is faulty."));
}

TEST(InfiniBand, AContactCuredByReseating)
{
    IbsimCase lab({{std::nullopt, bothEnds}});
    EXPECT_EQ(lab.finish()["verdict"], "cleared") << lab.progress;
    EXPECT_THAT(pdfTextOf(lab.dir / "case"),
                AllOf(HasSubstr("Service report"), Not(HasSubstr("RMA request"))));
}

TEST(InfiniBand, ABadSpareCableDoesNotGetThePortBlamed)
{
    IbsimCase lab({{Unit{Part::Cable}, {End::Far}}, {Unit{Part::Cable, 1}, {End::Far}}});
    EXPECT_EQ(lab.finish()["parts"], json::Value({"cable"})) << lab.progress;
    EXPECT_EQ(lab.technician.fitted(), (lt::Setup{{2, 0, 0}}));
}

TEST(InfiniBand, ALinkStuckAtOneLaneIsTracedToItsPart)
{
    IbsimCase lab({{Unit{Part::Cable}, {}, true}});
    EXPECT_EQ(lab.finish()["parts"], json::Value({"cable"})) << lab.progress;
    EXPECT_THAT(pdfTextOf(lab.dir / "case"), HasSubstr("1x HDR"));
}

TEST(InfiniBand, AHealthyLinkWithOldTotals)
{
    IbsimCase lab({});
    lab.lab.console({R"(PerformanceSet "leaf1"[2] PortCounters.SymbolErrorCounter=5000)"});
    EXPECT_EQ(lab.finish()["verdict"], "no_fault") << lab.progress;
}

TEST(InfiniBand, ASaturatedCounterLeavesAQuietLinkInconclusive)
{
    IbsimCase lab({});
    lab.lab.console({R"(PerformanceSet "leaf1"[2] PortCounters.SymbolErrorCounter=65535)"});
    CliSession session(lab.arguments());
    EXPECT_EQ(session.next()["id"], "clear-counter");
    session.process().writeLine(R"({"done":false})");
    EXPECT_EQ(session.next()["verdict"], "inconclusive") << session.progress();
    EXPECT_THAT(lab.lab.run("node01", "perfquery 2 2").out, HasSubstr("65535"));
}

TEST(InfiniBand, AKilledCaseReopensAtItsStep)
{
    IbsimCase lab({{Unit{Part::SwitchPort}, bothEnds}});
    CliSession first(lab.arguments());
    EXPECT_EQ(first.next()["id"], "node-unchecked");
    first.process().writeLine(R"({"done":true})");
    const auto pending = first.next();
    first.process().signal(SIGKILL);
    first.process().wait();
    EXPECT_EQ(lab.finish()["parts"], json::Value({"switch_port"})) << lab.progress;
    EXPECT_THAT(lab.progress, HasSubstr(pending.dump()));
}

TEST(InfiniBand, AWrongDeviceListsTheRightOnes)
{
    const IbsimCase lab({});
    CliSession session(lab.arguments({"--device", "mlx5_7"}));
    EXPECT_EQ(session.process().wait(), 2);
    EXPECT_THAT(session.process().errors(), HasSubstr("--device ibsim0:1"));
}

TEST(InfiniBand, ACaseDoesNotGoOnWithAnotherMachineOfTheSameName)
{
    IbsimCase lab({{Unit{Part::Cable}, bothEnds}});
    CliSession first(lab.arguments());
    first.next();
    first.process().signal(SIGKILL);
    first.process().wait();
    const auto trials = shownOf(lab.dir / "case")["trials"].size();

    const std::string own = contentOf(lab.lab.sshConfig());
    const auto swapped =
        withAllReplaced(withAllReplaced(own, "Host node02", "Host nobody"), "Host node01", "Host node02");
    CliSession second({"node02", "-F", lab.dir.write("other_config", swapped), "--case", lab.dir / "case"});
    EXPECT_EQ(second.process().wait(), 2);
    EXPECT_THAT(second.process().errors(), HasSubstr("another machine"));
    EXPECT_EQ(shownOf(lab.dir / "case")["trials"].size(), trials);
}

} // namespace
} // namespace lt::test
