#include "base/json.h"
#include "labs/fat_tree.h"
#include "labs/ibsim_lab.h"
#include "labs/slurm_lab.h"
#include "labs/sshd_lab.h"
#include "labs/veth_lab.h"
#include "support/programs.h"
#include "survey/survey.h"
#include "survey/wording.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

std::string setCounter(const std::string& node, int port, const std::string& name, std::uint64_t value)
{
    return "PerformanceSet \"" + node + "\"[" + std::to_string(port) + "] PortCounters." + name + "=" +
           std::to_string(value);
}

Finished runSurvey(const Lab& lab, std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(), {cli, "survey", "-F", lab.sshConfig()});
    return run(arguments);
}

json::Value surveyJson(const Lab& lab, std::vector<std::string> arguments)
{
    arguments.emplace_back("--json");
    return json::parse(outputOf(runSurvey(lab, std::move(arguments))));
}

std::vector<std::string> unreachableIn(const json::Value& survey)
{
    return survey["unreachable"];
}

TEST(Survey, TenFaultsAmong2048AdaptersRankFirst)
{
    const ScratchDir scratch;
    const IbsimLab lab(scratch.write("big.net", fatTree(2048, {{700, "w=1"}, {1500, "e=1"}})));
    std::vector<std::string> old{setCounter("leaf9", 9, "SymbolErrorCounter", 65'535),
                                 setCounter("node100", 1, "SymbolErrorCounter", 30'000)};
    std::vector<std::string> fresh{setCounter("node100", 1, "SymbolErrorCounter", 30'002),
                                   setCounter("leaf10", 5, "SymbolErrorCounter", 900),
                                   setCounter("spine7", 20, "SymbolErrorCounter", 40),
                                   setCounter("leaf30", 40, "PortRcvErrors", 12),
                                   setCounter("leaf40", 1, "LinkDownedCounter", 2),
                                   setCounter("node1249", 1, "LinkDownedCounter", 2),
                                   setCounter("node2048", 1, "LinkErrorRecoveryCounter", 1),
                                   setCounter("leaf55", 17, "LocalLinkIntegrityErrors", 3),
                                   "Unlink \"node1900\"[1]",
                                   setCounter("node930", 1, "PortRcvRemotePhysicalErrors", 5'000)};
    for (int leaf = 11; leaf <= 25; ++leaf) {
        const std::string name = "leaf" + std::to_string(leaf);
        old.push_back(setCounter(name, 3, "SymbolErrorCounter", 60'000));
        old.push_back(setCounter(name, 50, "LinkDownedCounter", 200));
        fresh.push_back(setCounter(name, 7, "PortXmitWait", 4'000'000'000));
        fresh.push_back(setCounter(name, 7, "PortXmitDiscards", 50'000));
    }
    lab.console(old);

    const auto running = survey::startSurvey({.hosts = "node[01-2048]",
                                              .access = {.sshConfig = lab.sshConfig(), .probe = builtProbe},
                                              .seconds = Seconds(8),
                                              .timeout = Seconds(100)});
    SweepStatus status;
    while (status.state == SweepStatus::State::Running && !status.progress.starts_with("Watching"))
        status = running->poll(Milliseconds(20));
    lab.console(fresh);
    while (status.state == SweepStatus::State::Running)
        status = running->poll(Seconds(1));
    ASSERT_EQ(status.problem.text(), "");

    const survey::Ranking ranking = running->ranking();
    ASSERT_EQ(ranking.links.size(), 4096);
    std::vector<std::string> topTen;
    for (std::size_t index = 0; index < 10; ++index) {
        topTen.push_back(linkText(ranking, ranking.links[index]));
        EXPECT_EQ(ranking.links[index].trouble, Trouble::Physical) << topTen.back();
    }
    EXPECT_THAT(topTen, UnorderedElementsAre(
                            "node100 port 1 to leaf4 port 4", "node293 port 1 to leaf10 port 5",
                            "spine7 port 20 to leaf20 port 39", "spine8 port 30 to leaf30 port 40",
                            "node1249 port 1 to leaf40 port 1", "node2048 port 1 to leaf64 port 32",
                            "node1745 port 1 to leaf55 port 17", "node1900 port 1 to leaf60 port 12",
                            "node700 port 1 to leaf22 port 28", "node1500 port 1 to leaf47 port 28"));
    EXPECT_THAT(findingText(ranking, ranking.links[24]), HasSubstr("gone down 200 times"));
    EXPECT_EQ(ranking.links[25].trouble, Trouble::Unknown);
    EXPECT_THAT(findingText(ranking, ranking.links[26]),
                HasSubstr("Passed on from spine8 port 30 to leaf30 port 40"));
    EXPECT_EQ(ranking.links[27].trouble, Trouble::Congestion);
    EXPECT_EQ(ranking.troubled, 42);
    EXPECT_TRUE(ranking.unreachable.empty());
    EXPECT_LE(ranking.datagrams, 2 * 25'000);
}

TEST(Survey, OneLoginReadsTheSubnetWhenTheFirstHostsAreOfNoUse)
{
    const IbsimLab lab;
    lab.console({setCounter("leaf2", 2, "SymbolErrorCounter", 40), "Unlink \"node02\"[1]"});
    lab.cut("node01");
    const auto found = surveyJson(lab, {"node[01-04]", "--seconds", "0", "-o", lab.dir() / "links.csv"});
    EXPECT_EQ(found["swept_from"], "node03");
    EXPECT_EQ(lab.loginsTo("node03"), 1);
    EXPECT_EQ(found["links_checked"], 5);
    EXPECT_THAT(unreachableIn(found), UnorderedElementsAre("node01", "node02"));
    ASSERT_EQ(found["links"].size(), 1);
    const auto& link = found["links"][0];
    EXPECT_EQ(link["a"]["node"], "node04");
    EXPECT_EQ(link["b"]["node"], "leaf2");
    EXPECT_EQ(link["b"]["port"], 2);
    EXPECT_EQ(link["class"], "physical");
    EXPECT_THAT(contentOf(lab.dir() / "links.csv"), HasSubstr("symbol_error 40 at leaf2"));
    EXPECT_THAT(runSurvey(lab, {"node03", "--seconds", "0"}).out,
                HasSubstr("diagnose node04 --device 0x0002c90300c40000:1"));
    EXPECT_EQ(runSurvey(lab, {"node01"}).status, 1);
    EXPECT_EQ(runSurvey(lab, {"node[01-"}).status, 2);
}

TEST(Survey, FindsWhatErrorCorrectionHides)
{
    const IbsimLab lab{WithSignal()};
    lab.setPort(IbsimLab::leaf1, 2, "bits 1e15 2e11/s\nlane1 1e11 2e7/s\nbin1 1e11 2e7/s");
    lab.setPort(IbsimLab::leaf2, 1, "age_ms 5e6 1000/s\nlane0 1e7 2e3/s\nbin1 1e7 2e3/s\nbin11 1e5 20/s");
    lab.setPort(IbsimLab::leaf2, 2, "link_downs 6");
    // Healthy: at 1e-7, and with a bursty tail at 1e-12.
    lab.setPort(IbsimLab::leaf1, 1, "bits 1e17 2e11/s\nlane0 1e10 2e4/s\nbin1 1e10 2e4/s\nbin8 300");
    lab.setPort(IbsimLab::leaf1, 8, "bits 1e17 2e11/s\nlane0 1e5\nbin1 9e4\nbin2 700\nbin7 1\nbin8 30");
    // Healthy under RS(544), but a poor tail under the low-latency code.
    const std::string shortTail = "bits 1e15 2e11/s\nlane0 1e7 2e3/s\nbin1 1e7 2e3/s\nbin5 5e5 100/s";
    lab.setPort(IbsimLab::node01, 1, shortTail);
    lab.setPort(IbsimLab::leaf2, 8, shortTail + "\nfec 14");
    // Only rises tell the rate from standard counters.
    lab.setDevice(IbsimLab::spine1, "vs_key 7");
    lab.setPort(IbsimLab::spine1, 1, "lane2 5e6/s");
    lab.setDevice(IbsimLab::node02, "pm_key 7");

    const auto rises = surveyJson(lab, {"node01", "--seconds", "1"});
    for (const auto* once :
         {"0002c90300a00000 class 0a", "0002c90300c20000 class 04", "0002c90300c30000 class 0a"})
        EXPECT_EQ(countOf(std::string("refused ") + once, lab.signalLog()), 1) << once;
    const auto totals = surveyJson(lab, {"node01", "--seconds", "0", "-o", lab.dir() / "links.csv"});
    const auto physicalIn = [](const json::Value& survey) {
        std::vector<std::string> nodes;
        for (const auto& link : survey["links"])
            if (link["class"] == "physical")
                nodes.push_back(link["a"]["node"]);
        return nodes;
    };
    EXPECT_THAT(physicalIn(rises), UnorderedElementsAre("node02", "node03", "node04", "leaf1", "spine1"));
    ASSERT_THAT(physicalIn(totals), testing::ElementsAre("node03", "spine1", "node02", "node04"));
    EXPECT_EQ(totals["links"].size(), 4);
    EXPECT_NEAR(totals["links"][2]["b"]["margin"]["raw_ber"].get<double>(), 1e-4, 1e-6);
    EXPECT_EQ(totals["links"][3]["link_downs"], 6);
    EXPECT_THAT(contentOf(lab.dir() / "links.csv"), HasSubstr(",0,0,,,1e-4,0"));

    const auto vendorQueries = countOf("class 0a", lab.signalLog());
    EXPECT_THAT(physicalIn(surveyJson(lab, {"node01", "--seconds", "0", "--no-margin"})),
                testing::ElementsAre("node04"));
    EXPECT_EQ(countOf("class 0a", lab.signalLog()), vendorQueries);
    EXPECT_EQ(countOf("WRITE", lab.signalLog()), 0);
}

TEST(Survey, ADeadSwitchHoldsUpNothing)
{
    const IbsimLab lab;
    lab.console({"Error \"leaf2\"[8] 100"});
    const auto found = surveyJson(lab, {"node[01-04]", "--seconds", "0"});
    EXPECT_THAT(unreachableIn(found), UnorderedElementsAre("node03", "node04"));
    ASSERT_EQ(found["links"].size(), 1);
    EXPECT_EQ(found["links"][0]["a"]["node"], "spine1");
    EXPECT_EQ(found["links"][0]["class"], "unknown");
}

/// With node03 off and node04 hung.
void expectTwoNodesRead(const IbsimLab& lab, std::vector<std::string> arguments)
{
    lab.console(
        {setCounter("node02", 1, "PortRcvErrors", 7), setCounter("leaf1", 2, "SymbolErrorCounter", 40)});
    lab.cut("node03");
    lab.freeze("node04");
    arguments.insert(arguments.end(), {"--no-probe", "--seconds", "0", "--timeout", "12"});
    const auto found = surveyJson(lab, arguments);
    EXPECT_EQ(found["links_checked"], 2);
    EXPECT_THAT(unreachableIn(found), UnorderedElementsAre("node03", "node04"));
    EXPECT_THAT(found["unreachable_reasons"]["node03"].get<std::string>(), HasSubstr("refused"));
    ASSERT_EQ(found["links"].size(), 1);
    EXPECT_EQ(found["links"][0]["text"], "port_rcv_errors 7 at node02; symbol_error 40 at leaf1.");
}

TEST(Survey, ClusterShellReadsASlurmPartitionPastADownAndAHungNode)
{
    const IbsimLab lab;
    const SlurmLab slurm;
    slurm.installClients(lab.dir() / "node01/home/bin");
    slurm.startJob("node[01-02]");
    EXPECT_EQ(
        surveyJson(lab, {"--job", "1", "--via", "node01", "--no-probe", "--seconds", "0"})["links_checked"],
        2);
    expectTwoNodesRead(lab, {"--partition", "batch", "--via", "node01"});
    const Finished typo = runSurvey(lab, {"--partition", "$(bach)", "--via", "node01"});
    EXPECT_EQ(typo.status, 2);
    EXPECT_THAT(typo.err, HasSubstr("no nodes for partition \"$(bach)\""));
}

TEST(Survey, TrafficSparesTheHostsThatRunJobsUnlessToldOtherwise)
{
    const IbsimLab lab;
    const SlurmLab slurm;
    slurm.installClients(lab.dir() / "node01/home/bin");
    slurm.startJob("node[01-02]");
    const auto notesWith = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"node[01-02]", "--traffic", "--seconds", "1"});
        return surveyJson(lab, arguments)["notes"].dump();
    };
    const std::string spared = notesWith({});
    EXPECT_THAT(spared, HasSubstr("Slurm runs jobs on 2 hosts, among them node01. No traffic was sent"));
    EXPECT_THAT(spared, testing::Not(HasSubstr("between node01 and node02")));
    // ibsim carries no traffic, so an attempt shows as a note.
    const std::string forced = notesWith({"--despite-jobs"});
    EXPECT_THAT(forced, HasSubstr("between node01 and node02"));
    EXPECT_THAT(forced, testing::Not(HasSubstr("Slurm")));

    slurm.stopController();
    EXPECT_THAT(notesWith({}),
                testing::AllOf(HasSubstr("Slurm doesn't answer"), HasSubstr("No traffic was sent")));
}

TEST(Survey, AFewNodesAreReadByALoginEach)
{
    const IbsimLab lab;
    ASSERT_TRUE(writeFileAtomically(lab.dir() / "hosts", "node04 slots=2\nnode[01-03]\n"));
    expectTwoNodesRead(lab, {"--hostfile", lab.dir() / "hosts"});
}

TEST(Survey, ManyNodesGoThroughClusterShellUnasked)
{
    const IbsimLab lab;
    // They all lead to node03's closed port.
    std::string config = contentOf(lab.sshConfig());
    config.replace(config.find("Host node03"), 11, "Host node03 off*");
    ASSERT_TRUE(writeFileAtomically(lab.sshConfig(), config));
    lab.cut("node03");
    const auto found =
        surveyJson(lab, {"node[01-02],off[1-47]", "--no-probe", "--seconds", "0", "--timeout", "90"});
    EXPECT_EQ(found["links_checked"], 2);
    EXPECT_EQ(found["unreachable"].size(), 47);
    EXPECT_THAT(found["unreachable_reasons"]["off47"].get<std::string>(), HasSubstr("ClusterShell"));
}

TEST(Survey, SudoRunsTheProbeOnlyWhenAskedAndItsRefusalEndsTheSurvey)
{
    const SshdLab lab(SshdLab::withSudo);
    const Finished refused =
        run({"setsid", "-w", cli, "survey", "node", "-F", lab.sshConfig(), "--seconds", "0", "--sudo"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr("sudo needs a password"));

    lab.allowSudo("tech ALL=(root) NOPASSWD: ALL");
    const std::string logged = lab.sudoLog();
    EXPECT_EQ(surveyJson(lab, {"node", "--seconds", "0"})["links_checked"], 1);
    EXPECT_EQ(lab.sudoLog(), logged);
    EXPECT_EQ(surveyJson(lab, {"node", "--seconds", "0", "--sudo"})["links_checked"], 1);
    EXPECT_THAT(lab.sudoLog().substr(logged.size()), HasSubstr("USER=root"));
}

TEST(Survey, EthernetIsReadUnderTraffic)
{
    const VethLab lab;
    const auto packets = [&] {
        return std::stoll(lab.run("node02", "cat /sys/class/net/fab0/statistics/rx_packets").out);
    };
    const auto before = packets();
    const auto found = surveyJson(
        lab, {"node[01-02]", "--device", "fab0", "--traffic", "--seconds", "1", "--timeout", "60"});
    EXPECT_EQ(found["links_checked"], 2);
    EXPECT_TRUE(found["links"].empty()) << found;
    EXPECT_EQ(found["notes"].back(), "Traffic ran between 2 of the 2 hosts.");
    EXPECT_GT(packets(), before + 100);
}

} // namespace
} // namespace lt::test
