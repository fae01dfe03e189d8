#include "probe/local_port.h"
#include "probe/watcher.h"
#include "support/scratch_dir.h"

#include "probe/port_finder.h"
#include <gmock/gmock.h>

namespace lt::probe {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

class Sysfs : public testing::Test {
protected:
    using Files = std::map<std::string, std::string>;

    void write(const std::string& folder, const Files& files) const
    {
        for (const auto& [name, text] : files)
            root.write(std::filesystem::path("class") / folder / name, text + "\n");
    }

    /// The names are no real adapter's, so that none is ever opened.
    void addAdapter(const std::string& name, const std::string& linkLayer = "InfiniBand") const
    {
        write(
            "infiniband/" + name,
            {{"node_guid", "0002:c903:00c2:0000"}, {"fw_ver", "20.31.1014"}, {"board_id", "MT_0000000223"}});
        write("infiniband/" + name + "/ports/1", {{"state", "4: ACTIVE"},
                                                  {"phys_state", "5: LinkUp"},
                                                  {"rate", "100 Gb/sec (2X HDR)"},
                                                  {"lid", "0x1a"},
                                                  {"link_layer", linkLayer}});
    }

    protocol::NodePort onlyPort() const
    {
        return LocalPort(findPorts(root.path()).ports.at(0), "boot").listing(false);
    }

    test::ScratchDir root;
};

TEST_F(Sysfs, ListsAnInfiniBandPortWithItsCounters)
{
    addAdapter("fixture0");
    write("infiniband/fixture0/ports/1/counters", {{"symbol_error", "65535"},
                                                   {"link_downed", "N/A (no PMA)"},
                                                   {"port_rcv_data", "12"},
                                                   {"unicast_rcv_packets", "1"}});
    std::filesystem::create_directory(root / "class/infiniband/fixture0/ports/1/counters/port_rcv_errors");

    const auto port = onlyPort();
    EXPECT_EQ(port.summary.endpoint,
              (Endpoint{"",
                        "fixture0",
                        1,
                        false,
                        "0x0002c90300c20000",
                        26,
                        {.partNumber = "MT_0000000223 (board id)", .firmware = "20.31.1014"}}));
    EXPECT_EQ(port.summary.link, (LinkState{PortState::Active, LinkRate{2, 50'000}}));
    EXPECT_EQ(port.summary.totals[End::Near], (Readings{{"symbol_error", {65535, 16}},
                                                        {"link_downed", {{}, 8}},
                                                        {"port_rcv_errors", {{}, 16}},
                                                        {"port_rcv_data", {12, 64}}}));
    EXPECT_TRUE(port.counters.available);
}

TEST_F(Sysfs, TrafficCountersAreNarrowUntilShownToBeWide)
{
    addAdapter("fixture0");
    write("infiniband/fixture0/ports/1/counters",
          {{"port_rcv_data", "4294967295"}, {"port_xmit_data", "4294967296"}});
    const auto readings = onlyPort().summary.totals[End::Near];
    EXPECT_TRUE(readings.at("port_rcv_data").saturated());
    EXPECT_EQ(readings.at("port_xmit_data").bits, 64);
}

TEST_F(Sysfs, ReadsEachStateAndGivesNoRateWhileDown)
{
    addAdapter("fixture0");
    const auto port = findPorts(root.path()).ports.at(0);
    const auto linkWith = [&](const Files& files) {
        write("infiniband/fixture0/ports/1", files);
        return port.link();
    };
    EXPECT_EQ(linkWith({{"state", "2: INIT"}, {"rate", "2.5 Gb/sec (1X SDR)"}}),
              (LinkState{PortState::Training, LinkRate{1, 2'500}}));
    EXPECT_EQ(linkWith({{"state", "1: DOWN"}, {"phys_state", "2: Polling"}}), LinkState{PortState::Down});
    EXPECT_EQ(linkWith({{"phys_state", "4: PortConfigurationTraining"}}), LinkState{PortState::Training});
    EXPECT_EQ(linkWith({{"state", "4: ACTIVE"}, {"rate", "0 Gb/sec (0X)"}}), LinkState{PortState::Active});
}

TEST_F(Sysfs, RoceTakesErrorsAndRateFromTheInterface)
{
    addAdapter("fixture0", "Ethernet");
    write("infiniband/fixture0/ports/1", {{"gid_attrs/ndevs/0", "bond0"},
                                          {"gids/0", "fe80:0000:0000:0000:5054:00ff:fe77:0001"},
                                          {"gids/1", "0000:0000:0000:0000:0000:0000:0000:0000"},
                                          {"gids/3", "0000:0000:0000:0000:0000:ffff:c0a8:4d01"},
                                          {"gid_attrs/types/0", "IB/RoCE v1"},
                                          {"gid_attrs/types/3", "RoCE v2"},
                                          {"counters/symbol_error", "0"},
                                          {"hw_counters/rcvd_pkts", "900"},
                                          {"hw_counters/completer_retry_err", "25"},
                                          {"hw_counters/duplicate_request", "25"}});
    write("infiniband/fixture0/device/net/eth2", {{"dev_port", "0"}});
    write("net/eth2", {{"speed", "25000"},
                       {"carrier_down_count", "2"},
                       {"statistics/rx_crc_errors", "5"},
                       {"statistics/rx_packets", "1"}});

    const auto port = onlyPort();
    EXPECT_EQ(port.summary.fabric, Fabric::Ethernet);
    EXPECT_EQ(port.summary.link.rate, (LinkRate{1, 25'000}));
    EXPECT_EQ(
        port.summary.totals[End::Near],
        (Readings{{"link_downed", {2, 32}}, {"port_rcv_packets", {900, 64}}, {"rx_crc_errors", {5, 64}}}));
    EXPECT_THAT(port.gids, ElementsAre(protocol::Gid{0, "fe80:0000:0000:0000:5054:00ff:fe77:0001", false},
                                       protocol::Gid{3, "0000:0000:0000:0000:0000:ffff:c0a8:4d01", true}));

    write("net/eth2", {{"speed", "-1"}});
    EXPECT_FALSE(onlyPort().summary.link.rate);
}

TEST_F(Sysfs, OmniPathIsNotInfiniBand)
{
    addAdapter("fixture0");
    write("infiniband/fixture0", {{"device/uevent", "DRIVER=hfi1\nPCI_CLASS=20800"},
                                  {"ports/1/counters/symbol_error", "0"},
                                  {"ports/1/counters/local_link_integrity_errors", "15"},
                                  {"ports/1/counters/port_rcv_errors", "0"}});
    const auto port = onlyPort();
    EXPECT_EQ(port.summary.fabric, Fabric::OmniPath);
    EXPECT_THAT(port.summary.totals[End::Near], ElementsAre(Key("port_rcv_errors")));
}

TEST_F(Sysfs, AVirtualFunctionsZerosAreNotPassedOn)
{
    addAdapter("fixture0");
    write("infiniband/fixture0", {{"device/physfn/vendor", "0x15b3"},
                                  {"ports/1/counters/symbol_error", "0"},
                                  {"ports/1/counters/port_rcv_packets", "8"}});
    const auto port = onlyPort();
    EXPECT_THAT(port.summary.totals[End::Near], ElementsAre(Key("port_rcv_packets")));
    EXPECT_FALSE(port.counters.available);
    EXPECT_THAT(port.counters.detail, HasSubstr("SR-IOV virtual function"));
}

TEST_F(Sysfs, OtherLinkLayersAreNoFabricPorts)
{
    addAdapter("fixture0", "Unknown");
    EXPECT_TRUE(findPorts(root.path()).ports.empty());
    EXPECT_THAT(findPorts(root.path()).leftOut, ElementsAre(HasSubstr("fixture0 is not supported")));
}

TEST_F(Sysfs, EachMemberOfABondIsALinkWithItsOwnErrorsAndState)
{
    addAdapter("fixture_bond_0", "Ethernet");
    write("infiniband/fixture_bond_0", {{"ports/1/gid_attrs/ndevs/0", "bond0"},
                                        {"ports/1/counters/port_rcv_packets", "900"},
                                        {"device/net/eth2/dev_port", "0"}});
    write("net", {{"bond0/bonding/slaves", "eth3 eth2"},
                  {"eth2/carrier", "0"},
                  {"eth2/statistics/rx_crc_errors", "0"},
                  {"eth3/carrier", "1"},
                  {"eth3/speed", "200000"},
                  {"eth3/statistics/rx_crc_errors", "5000"}});
    const auto ports = findPorts(root.path()).ports;
    ASSERT_EQ(ports.size(), 2);
    const auto first = LocalPort(ports[0], "boot").listing(false);
    const auto second = LocalPort(ports[1], "boot").listing(false);
    EXPECT_EQ(endpointText(first.summary.endpoint), " fixture_bond_0 port eth2");
    EXPECT_EQ(first.summary.link.state, PortState::Down);
    EXPECT_EQ(second.name(), (protocol::PortName{"eth3", 1}));
    EXPECT_EQ(second.summary.link, (LinkState{PortState::Active, LinkRate{1, 200'000}}));
    EXPECT_EQ(second.summary.totals[End::Near], (Readings{{"rx_crc_errors", {5000, 64}}}))
        << "the bond's packets are no member's";
    EXPECT_THAT(second.summary.carries, ElementsAre("fixture_bond_0"));

    // A bond in software leaves each member its own RDMA device.
    addAdapter("fixture1", "Ethernet");
    write("infiniband/fixture1", {{"ports/1/gid_attrs/ndevs/0", "bond0"}, {"device/net/eth3/dev_port", "0"}});
    EXPECT_THAT(findPorts(root.path()).ports,
                testing::AllOf(testing::SizeIs(2), testing::Each(testing::Field(&SysfsPort::bonded, false))));
}

TEST_F(Sysfs, InSwitchdevModeOnlyTheUplinkIsRead)
{
    addAdapter("fixture0", "Ethernet");
    write("infiniband/fixture0", {{"device/net/enp3s0f0_0/dev_port", "0"},
                                  {"device/net/enp3s0f0np0/dev_port", "0"},
                                  {"ports/2/link_layer", "Ethernet"},
                                  {"ports/2/state", "4: ACTIVE"}});
    write("net", {{"enp3s0f0_0/phys_port_name", "pf0vf0"}, {"enp3s0f0np0/phys_port_name", "p0"}});
    EXPECT_THAT(findPorts(root.path()).ports,
                ElementsAre(testing::Field(&SysfsPort::interface, "enp3s0f0np0")));

    // ConnectX-8 can have its uplinks on later ports.
    write("infiniband/fixture0", {{"ports/2/gid_attrs/ndevs/0", "enp3s0f0np0"}});
    EXPECT_THAT(findPorts(root.path()).ports,
                ElementsAre(testing::Field(&SysfsPort::rdmaPort, protocol::PortName{"fixture0", 2})));
}

TEST_F(Sysfs, NvlinkBridgesAreLeftOutAndIwarpSendsNoTraffic)
{
    addAdapter("fixture0");
    addAdapter("fixture1");
    addAdapter("fixture2", "Ethernet");
    write("infiniband", {{"fixture0/device/vpd", "VA;MLX:MN=MLNX:CSKU=V2:SMDL=SW_MNG"},
                         {"fixture0/device/uevent", "DRIVER=mlx5_core\nPCI_SLOT_NAME=0000:05:00.0"},
                         {"fixture1/device/uevent", "DRIVER=mlx5_core\nPCI_SLOT_NAME=0000:05:00.2"},
                         {"fixture2/node_type", "4: RNIC"}});
    EXPECT_THAT(findPorts(root.path()).leftOut,
                ElementsAre(HasSubstr("fixture0 manages"), HasSubstr("fixture1 manages")));
    EXPECT_THAT(onlyPort().verbsProblem, HasSubstr("iWARP"));
}

TEST_F(Sysfs, AWatcherWaitsForADriverAndTellsAdaptersApart)
{
    LocalPorts ports(root.path(), "boot");
    protocol::Sample sample;
    LinkDescription description;
    Watcher watcher(1, {"fixture0", 1}, ports, std::nullopt, [&](const protocol::Reply& reply) {
        if (const auto* described = std::get_if<protocol::Described>(&reply))
            description = described->description;
        else
            sample = std::get<protocol::Sample>(reply);
    });
    const auto loadDriver = [&](const std::string& guid) {
        addAdapter("fixture0");
        write("infiniband/fixture0", {{"node_guid", guid}, {"ports/1/counters/symbol_error", "3"}});
        watcher.sample();
        watcher.sample();
    };

    loadDriver("0002:c903:00c2:0000");
    const auto firstOrigin = sample.nearEnd.origin;
    EXPECT_THAT(firstOrigin, HasSubstr("boot"));
    EXPECT_TRUE(description.can(Measure::NearCounters));
    EXPECT_FALSE(description.can(Measure::FarCounters));

    std::filesystem::remove_all(root / "class/infiniband/fixture0");
    watcher.sample();
    EXPECT_EQ(sample.link.state, PortState::Unknown);
    EXPECT_FALSE(description.can(Measure::NearCounters));

    loadDriver("0002:c903:00c9:0000");
    EXPECT_EQ(sample.nearEnd.readings.at("symbol_error").value, 3);
    EXPECT_NE(sample.nearEnd.origin, firstOrigin);
}

} // namespace
} // namespace lt::probe
