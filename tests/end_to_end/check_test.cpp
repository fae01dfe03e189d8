// linktriage-cli check, and the replay of its bundles.

#include "base/numbers.h"
#include "labs/ibsim_lab.h"
#include "labs/slurm_lab.h"
#include "link/json_fields.h"
#include "nodetools/sources.h"
#include "probe/capture.h"
#include "probe/watcher.h"
#include "stand_in_case.h"
#include "wizard/check_items.h"

#include "report/link_check.h"
#include <deque>
#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Finished runCheck(const Lab& lab, std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(), {cli, "check", "-F", lab.sshConfig()});
    return run(arguments);
}

json::Value checkedLink(const Lab& lab, std::vector<std::string> arguments)
{
    arguments.emplace_back("--json");
    return json::parse(outputOf(runCheck(lab, std::move(arguments))))["links"].at(0);
}

json::Value itemOf(const json::Value& link, std::string_view id)
{
    for (const auto& item : link["items"])
        if (item["id"] == id)
            return item;
    throw std::runtime_error("no such item in " + link.dump());
}

/// Answers from a bundle, and is silent about all else.
class RecordedWire final : public probe::DatagramWire {
public:
    explicit RecordedWire(std::vector<RawDatagram> datagrams) : m_datagrams(std::move(datagrams)) {}

    std::optional<std::uint32_t> send(const probe::Get& get, int /*partitionIndex*/,
                                      Milliseconds /*patience*/) override
    {
        probe::Arrival& arrival = m_arrivals.emplace_back(probe::Arrival{++m_lastId});
        const auto raw = std::ranges::find(m_datagrams, probe::queryText(get), &RawDatagram::query);
        arrival.heard = raw != m_datagrams.end();
        if (arrival.heard && !raw->refused) {
            auto& bytes = arrival.bytes.emplace();
            std::ranges::copy(raw->description, bytes.begin());
            for (std::size_t at = 0; at < raw->data.size(); at += 2)
                bytes.at(at / 2) = numberIn<std::uint8_t>(raw->data.substr(at, 2), 16).value();
        }
        return m_lastId;
    }

    std::optional<probe::Arrival> receive(Milliseconds /*patience*/) override
    {
        if (m_arrivals.empty())
            return std::nullopt;
        const probe::Arrival first = m_arrivals.front();
        m_arrivals.pop_front();
        return first;
    }

private:
    std::vector<RawDatagram> m_datagrams;
    std::deque<probe::Arrival> m_arrivals;
    std::uint32_t m_lastId = 0;
};

struct Replayed {
    LinkDescription link;
    protocol::Sample sample;
    PerEnd<PortDetails> details;
};

/// What today's probe makes of the replies in one link of a bundle.
Replayed replay(const json::Value& bundled)
{
    const auto replies = json::decoded<RawReplies>(bundled["probe"]);
    const ScratchDir sys;
    for (const RawFile& file : replies.files) {
        std::string text;
        for (const std::string& line : file.lines)
            text += line + "\n";
        sys.write(file.path, text);
    }
    probe::LocalPorts ports(sys.path(), "boot",
                            [&](const probe::SysfsPort&) -> Result<std::unique_ptr<probe::DatagramWire>> {
                                if (replies.datagrams.empty())
                                    return failure("The bundle has no datagrams.", "");
                                return std::make_unique<RecordedWire>(replies.datagrams);
                            });
    ports.refresh();
    Replayed seen;
    probe::Watcher watcher(1, {bundled["device"], bundled["port"]}, ports, std::nullopt,
                           [&](const protocol::Reply& reply) {
                               if (const auto* described = std::get_if<protocol::Described>(&reply))
                                   seen.link = described->description;
                               else if (seen.sample.watch == 0)
                                   seen.sample = std::get<protocol::Sample>(reply);
                           });
    EXPECT_TRUE(eventually([&] {
        watcher.sample();
        return !seen.link.abilities.empty();
    }));
    seen.details = watcher.inspect();
    return seen;
}

void expectSameLink(const json::Value& bundled)
{
    const auto told = json::decoded<LinkDescription>(bundled["link"]);
    const LinkDescription link = replay(bundled).link;
    EXPECT_EQ(link.link.state, told.link.state);
    EXPECT_EQ(link.nearEnd.guid, told.nearEnd.guid);
    if (link.fabric != Fabric::InfiniBand)
        return;
    EXPECT_EQ(link.link, told.link);
    EXPECT_EQ(link.expectedRate, told.expectedRate);
    EXPECT_EQ(link.switchPorts, told.switchPorts);
    EXPECT_EQ(link.can(Measure::FarMargin), told.can(Measure::FarMargin));
}

TEST(Check, ListsWhatCanBeReadAndSavesAMaskedBundleThatReplays)
{
    const IbsimLab lab{WithQuirks()};
    lab.setFabric("m_key 0x5ec2e7");
    lab.setDiagsConfig("m_key=0x5ec2e7");
    lab.setDevice(IbsimLab::node02, "vs_key 7\nrs_counters 0");
    lab.setPort(IbsimLab::leaf1, 2, "lane1 4000\nsymbol_errors 70000\nserial MT2401FT00017");
    const auto file = lab.dir() / "bundle.json";
    const std::string text = outputOf(runCheck(lab, {"node02", "--device", "ibsim0", "--bundle", file}));
    EXPECT_THAT(text,
                AllOf(HasSubstr("node02 ibsim0 port 1 to leaf1 port 2"),
                      HasSubstr("yes Errors at the far end"), HasSubstr("NO  Signal margin at the near end"),
                      HasSubstr("VS_Key"), HasSubstr("Fix: Name a healthy node as the peer (--peer).")));
    EXPECT_THAT(lab.signalLog(), Not(HasSubstr("WRITE")));

    const std::string bundle = contentOf(file);
    EXPECT_THAT(bundle, Not(testing::ContainsRegex("node0[1-4]|leaf1|spine1|5ec2e7")));
    const auto link = json::parse(bundle)["links"].at(0);
    EXPECT_EQ(itemOf(link, "far_module")["available"], true);
    expectSameLink(link);
    const Replayed seen = replay(link);
    EXPECT_EQ(seen.sample.farEnd.value().readings.at("symbol_error").value, 70'000);
    EXPECT_EQ(seen.sample.farEnd.value().readings.at("rx_lane_1").value, 4'000);
    EXPECT_EQ(seen.details[End::Far].module.serial, "MT2401FT00017");
    EXPECT_THAT(link["tools"].dump(), HasSubstr("SymbolErrorCounter"));

    const Finished wrong = runCheck(lab, {"node02", "--device", "mlx5_9"});
    EXPECT_EQ(wrong.status, 2);
    EXPECT_THAT(wrong.err, HasSubstr("Name ibsim0:1"));
    EXPECT_EQ(runCheck(lab, {"node02", "--bundle", lab.sshConfig()}).status, 2);
}

TEST(Check, EveryKeptBundleGivesTheLinkThatItDid)
{
    int links = 0;
    for (const auto& file : std::filesystem::directory_iterator(LINKTRIAGE_SOURCE_DIR "/tests/bundles")) {
        SCOPED_TRACE(file.path());
        const json::Value bundle = json::parse(contentOf(file));
        for (const auto& link : bundle["links"]) {
            expectSameLink(link);
            ++links;
        }
    }
    EXPECT_GT(links, 0);
}

TEST(Check, NamesTheOneThingThatIsMissing)
{
    const auto fixFor = [](Fabric fabric, const std::string& rights) {
        const LinkDescription link{
            .fabric = fabric, .link = {PortState::Active}, .abilities = {{Measure::FarCounters}}};
        return checkItemsOf(link, {}, {.rights = rights}).front().fix;
    };
    EXPECT_THAT(fixFor(Fabric::InfiniBand, "rdma\n"), HasSubstr("sudo modprobe ib_umad"));
    EXPECT_THAT(fixFor(Fabric::InfiniBand, "rdma\numad\n"), HasSubstr("--sudo"));
    EXPECT_EQ(fixFor(Fabric::InfiniBand, "root\nrdma\numad\numad-open\n"), "");
    EXPECT_THAT(fixFor(Fabric::Ethernet, "root\n"), HasSubstr("--switch"));
}

/// Files as the kernel's pci-sysfs.c and aer.c write them.
void addPciFunction(const ScratchDir& dir, const std::string& path, int lanes, int mostLanes,
                    const std::string& speed, const std::string& vendor = "0x8086")
{
    const std::map<std::string, std::string> files{
        {"vendor", vendor},
        {"current_link_width", std::to_string(lanes)},
        {"max_link_width", std::to_string(mostLanes)},
        {"current_link_speed", speed},
        {"max_link_speed", "16.0 GT/s PCIe"},
        {"aer_dev_correctable", "RxErr 2\nBadTLP 1\nTOTAL_ERR_COR 3"},
        {"aer_dev_nonfatal", "Undefined 0\nTOTAL_ERR_NONFATAL 0"},
        {"aer_dev_fatal", "Undefined 0\nTOTAL_ERR_FATAL 0"}};
    for (const auto& [name, text] : files)
        dir.write(std::filesystem::path(path) / name, text + "\n");
}

TEST(Check, TellsAWrongSlotFromABadSeatASlowRiserAndAGoodCard)
{
    const StandInCase lab({});
    const std::string root = "devices/pci0000:40/0000:40:01.1";
    const std::string riser = root + "/0000:41:00.0";
    const std::string slot = riser + "/0000:42:08.0";
    const std::string adapter = slot + "/0000:43:00.0";
    const std::string fast = "16.0 GT/s PCIe";
    for (const std::string& each : {root, riser, slot, adapter})
        addPciFunction(lab.dir, each, 16, 16, fast);
    lab.addRdmaDevice("node01", "fixture0",
                      {{"ports/1/rate", "200 Gb/sec (4X HDR)"}, {"ports/1/counters/symbol_error", "0"}});
    std::filesystem::create_directory_symlink(lab.dir / adapter,
                                              lab.dir / "node01/class/infiniband/fixture0/device");
    const auto checked = [&] { return checkedLink(lab.lab, {"node01", "--device", "fixture0"}); };

    const auto good = checked();
    EXPECT_THAT(good["speed"]["text"], HasSubstr("x16 at 16 GT/s. That is enough"));
    EXPECT_THAT(itemOf(good, "pcie")["text"], HasSubstr("6 corrected, and 0 uncorrected"));

    addPciFunction(lab.dir, adapter, 8, 16, fast);
    addPciFunction(lab.dir, slot, 8, 8, fast);
    const auto wrongSlot = checked()["speed"];
    EXPECT_EQ(wrongSlot["bottleneck"], "pcie");
    EXPECT_THAT(wrongSlot["advice"], HasSubstr("Move the adapter"));

    addPciFunction(lab.dir, adapter, 16, 16, "2.5 GT/s");
    addPciFunction(lab.dir, slot, 16, 16, "2.5 GT/s");
    EXPECT_THAT(checked()["speed"]["advice"], HasSubstr("reseat the adapter"));

    addPciFunction(lab.dir, adapter, 16, 16, fast);
    addPciFunction(lab.dir, riser, 4, 16, fast);
    EXPECT_THAT(checked()["speed"]["text"], HasSubstr("between the slot and the CPU runs only x4"));
}

TEST(Check, TakesNoHypervisorsWordAndNoDesignForAPcieFault)
{
    const auto limit = [](const char* lines) { return limitOf(tools::pcieIn(lines).value(), 200); };
    EXPECT_EQ(limit("0000:03:00.0 0x15b3 16 16.0 16 16.0 - - -\n0000:02:00.0 0x104c 1 2.5 1 2.5 - - -\n"
                    "0000:01:00.0 0x104c 1 2.5 1 2.5 - - -\n"),
              PcieLimit::None);
    EXPECT_EQ(limit("0000:03:00.0 0x15b3 16 8.0 16 8.0 0 0 0\n"), PcieLimit::ByDesign);
    // ConnectX-8 behind its own switch, in a slot of the generation before.
    const auto ownSwitch = [](const std::string& edge) {
        return limitOf(
            tools::pcieIn(
                "0000:03:00.0 0x15b3 16 64.0 16 64.0 0 0 0\n0000:02:00.0 0x15b3 16 64.0 16 64.0 0 0 0\n"
                "0000:01:00.0 0x15b3 " +
                edge + " 16 64.0 0 0 0\n0000:00:01.0 0x8086 " + edge + " 16 32.0 0 0 0\n")
                .value(),
            800);
    };
    EXPECT_EQ(ownSwitch("16 32.0"), PcieLimit::ByDesign);
    EXPECT_EQ(ownSwitch("8 32.0"), PcieLimit::Training);
    EXPECT_EQ(tools::pcieIn("0000:03:00.0 0x15b3 0 Unknown 16 16.0 - - -\n"), std::nullopt);
}

TEST(Check, ALinkAtHalfItsRateIsTheLinksOwnBottleneck)
{
    const IbsimLab lab{WithQuirks()};
    lab.setPort(IbsimLab::node02, 1, "widths 19\nwidth 16");
    lab.setPort(IbsimLab::leaf1, 2, "widths 19\nwidth 16");
    EXPECT_EQ(checkedLink(lab, {"node02", "--device", "ibsim0"})["speed"]["bottleneck"], "link");
}

TEST(Check, FillsNoLinkBesideAJob)
{
    const SlurmLab slurm;
    const IbsimLab lab;
    slurm.installClients(lab.dir() / "node01/home/bin");
    slurm.startJob("node02");
    const Finished refused =
        runCheck(lab, {"node01", "--peer", "node02", "--device", "ibsim0", "--bandwidth"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.out, HasSubstr("The link was not filled, since the peer runs job 1"));
}

TEST(Check, ABundleHoldsNoOwnerOfAJobAndNoNameThatLldpGave)
{
    const LinkCheck check{.target = {.host = "node01", .linuxSwitch = "10.1.2.3"},
                          .items = {{"bandwidth", "Full load", false, "The node runs job 123 of alice."}},
                          .tools = {{"lldpctl -f keyvalue eth0", "lldp.eth0.chassis.name=leaf-r12\n"}},
                          .accounts = {"alice"}};
    EXPECT_THAT(checkBundle({&check, 1}),
                testing::AllOf(HasSubstr("job 123"), HasSubstr("chassis.name="),
                               testing::Not(HasSubstr("alice")), testing::Not(HasSubstr("leaf-r12"))));
}

} // namespace
} // namespace lt::test
