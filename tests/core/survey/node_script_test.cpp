#include "nodetools/lldp.h"
#include "ranked.h"
#include "support/process.h"
#include "support/scratch_dir.h"
#include "support/text_search.h"
#include "survey/node_script.h"

#include <fmt/core.h>

namespace lt::survey {
namespace {

using test::withAllReplaced;
using testing::ElementsAre;

TEST_F(Ranked, NodesOwnToolsGiveRisesNeighboursAndTheOddRate)
{
    const auto ethernet = [](int errors, int speed, const std::string& facing) {
        return "banner\n==== boot 1\n==== port net eth2\n==== near\n/sys/class/net/eth2/operstate:up\n"
               "/sys/class/net/eth2/speed:" +
               std::to_string(speed) +
               "\n==== near\nNIC statistics:\n     rx_crc_errors_phy: " + std::to_string(errors) +
               "\n==== "
               "lldp\nlldp.eth2.via=LLDP\nlldp.eth2.chassis.name=tor1\nlldp.eth2.chassis.Bridge.enabled=on\n"
               "lldp.eth2.port.ifname=" +
               facing + "\n==== end\n";
    };
    for (const int errors : {100, 140}) {
        ASSERT_EQ(addNodeOutput(ledger, "tech@n1", ethernet(errors, 100'000, "swp1")), 1);
        addNodeOutput(ledger, "tech@n2", ethernet(5'000, 100'000, "swp2"));
        addNodeOutput(ledger, "tech@n3", ethernet(0, 25'000, "swp3"));
        worst(10);
    }
    ASSERT_EQ(ranking.troubled, 2);
    EXPECT_EQ(finding(0), "It runs at 25 Gb/s instead of 100 Gb/s.");
    EXPECT_EQ(linkText(ranking, ranking.links[1]), "n1 eth2 port 1 to tor1 port swp1");
    EXPECT_EQ(finding(1), "rx_crc_errors +40 at n1.");
}

TEST(Lldp, AJuniperPortGoesByItsNameAndKeepsItsIndex)
{
    const auto portOf = [](const std::string& id, const std::string& description) {
        const Endpoint port =
            tools::neighbourIn("lldp.eth2.via=LLDP\nlldp.eth2.chassis.name=qfx1\nlldp.eth2.port." + id +
                                   "\nlldp.eth2.port.descr=" + description + "\n",
                               "eth2")
                .value();
        return fmt::format("{}, {}", endpointText(port), port.port);
    };
    EXPECT_EQ(portOf("local=531", "et-0/0/12"), "qfx1 port et-0/0/12, 531");
    EXPECT_EQ(portOf("local=532", "xe-0/0/3:1.0"), "qfx1 port xe-0/0/3:1, 532");
    EXPECT_EQ(portOf("local=12", "to et-0/0/3 of spine2"), "qfx1 port 12, 12");
    EXPECT_EQ(portOf("ifname=swp4", "et-0/0/3"), "qfx1 port swp4, 4");
}

TEST_F(Ranked, TheScriptReadsEachFabricWithoutRights)
{
    const test::ScratchDir root;
    const auto port = [&](const std::string& device, const std::string& layer, int errors) {
        const std::string at = "sys/class/infiniband/" + device + "/ports/1/";
        root.write(at + "state", "4: ACTIVE\n");
        root.write(at + "rate", "100 Gb/sec (4X EDR)\n");
        root.write(at + "link_layer", layer + '\n');
        root.write(at + "counters/port_rcv_errors", std::to_string(errors) + '\n');
    };
    port("mlx5_0", "InfiniBand", 9);
    port("hfi1_0", "InfiniBand", 8);
    port("mlx5_roce", "Ethernet", 100);
    port("mlx5_virtual", "InfiniBand", 100);
    root.write("sys/class/infiniband/mlx5_virtual/device/physfn/name", "");
    for (const std::string name : {"eth2", "veth0"})
        for (const auto& [file, value] : {std::pair{"type", "1"},
                                          {"mtu", "1500"},
                                          {"operstate", "up"},
                                          {"statistics/rx_crc_errors", "7"}})
            root.write("sys/class/net/" + name + '/' + file, value + std::string("\n"));
    root.write("sys/class/net/eth2/device/driver/name", "");

    // The fabric's tools are missing, as they are for a user without them.
    const std::string script = withAllReplaced(
        withAllReplaced(
            nodeScript({.gm = {.counters = "echo netsend_cnt 1; echo netrecv_cnt 1; echo badcrc_cnt 6"},
                        .mx = {.counters = "false"}},
                       ""),
            "/sys/class", (root / "sys/class").string()),
        "limit=$(command -v timeout)",
        "for each in smpquery ethtool lldpctl; do eval \"$each() { false; }\"; done; false");
    addNodeOutput(ledger, "n1", withAllReplaced(test::run({"sh"}, script).out, root.path().string(), ""));
    worst(0);
    std::vector<std::string> found;
    for (const RankedLink& link : ranking.links)
        found.push_back(fmt::format("{} {} {}", linkText(ranking, link), nameOf(link.fabric), link.errors));
    EXPECT_THAT(found, ElementsAre("n1 mlx5_0 port 1 infiniband 9", "n1 hfi1_0 port 1 omnipath 8",
                                   "n1 eth2 port 1 ethernet 7", "n1 gm0 port 1 myrinet 6"));
}

} // namespace
} // namespace lt::survey
