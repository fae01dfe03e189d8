#include "labs/ibsim_lab.h"
#include "link/fec_counts.h"
#include "link/tally.h"
#include "support/observer.h"

#include <regex>

namespace lt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view writtenCounters =
    "age_ms 7200000\nbits 1500000000000000\nlane0 10\nlane1 5000000000\nlane2 30\nlane3 40\n"
    "bin0 900\nbin1 800\nbin7 70\nbin15 2\nuncorrectable 5\nlink_downs 300\n"
    "symbol_errors 70000\n";
constexpr std::string_view writtenModule =
    "vendor NVIDIA\npart MMA4Z00-NS\nserial MT2401FT00017\ncelsius 61\nfirst_lane 4\n"
    "rx0 1\nrx4 1000\nrx5 100\nrx6 2000\ntx4 500\ntx5 500\ntx6 500\ntx7 1000\n"
    "tx_high 4000\ntx_low 200\ndown_local 2\ndown_remote 20\ndown_intent 2\ndown_blame 1\n";

class SignalLab : public testing::Test {
protected:
    void TearDown() override { EXPECT_THAT(lab.signalLog(), Not(HasSubstr("WRITE"))); }

    NodeAccess access(const std::string& peer = "") const
    {
        return {"node02", peer, lab.sshConfig(), builtProbe};
    }

    PerEnd<Readings> totals() const
    {
        Observer seen(access());
        EXPECT_TRUE(seen.until([&] { return !seen.ports.empty(); }));
        return seen.ports.at(0).totals;
    }

    static PerEnd<PortDetails> inspect(Observer& seen)
    {
        seen.inspections.clear();
        EXPECT_TRUE(seen.rack->inspect());
        EXPECT_TRUE(seen.until([&] { return !seen.inspections.empty(); }));
        return seen.inspections.at(0);
    }

    /// A counter of leaf1's port 2, as perfquery decodes it.
    std::uint64_t byPerfquery(const std::string& option, const std::string& name) const
    {
        const std::string said = outputOf(lab.run("node02", "perfquery " + option + " 2 2"));
        std::smatch found;
        if (!std::regex_search(said, found, std::regex("\n" + name + ":\\.*(\\d+)")))
            throw std::runtime_error("perfquery has no " + name + ": " + said);
        return std::stoull(found[1]);
    }

    IbsimLab lab{WithSignal()};
};

TEST_F(SignalLab, RegistersGiveEveryWrittenValue)
{
    lab.setPort(IbsimLab::leaf1, 2, writtenCounters);
    // With resending, and a histogram whose bins are ranges.
    lab.setPort(IbsimLab::node02, 1, "fec 12\nlane3 8\nuncorrectable 99\nplr_resent 77\nbin_width 2\nbin3 6");
    const auto [near, far] = totals().values;

    const std::map<std::string, std::uint64_t> written{{"counter_age_ms", 7'200'000},
                                                       {"rx_bits", 1'500'000'000'000'000},
                                                       {"rx_corrected_bits", 5'000'000'080},
                                                       {"rx_lane_0", 10},
                                                       {"rx_lane_1", 5'000'000'000},
                                                       {"rx_lane_2", 30},
                                                       {"rx_lane_3", 40},
                                                       {"fec_bin_0", 900},
                                                       {"fec_bin_1", 800},
                                                       {"fec_bin_7", 70},
                                                       {"fec_bin_15", 2},
                                                       {"fec_corrected_blocks", 872},
                                                       {"fec_uncorrectable_blocks", 5},
                                                       {"link_downed", 300},
                                                       {"symbol_error", 70'000}};
    for (const auto& [name, value] : written)
        EXPECT_EQ(far.at(name), Reading{value}) << name;
    EXPECT_FALSE(far.contains("rx_lane_4") || far.contains(counter::resentCodewords));
    EXPECT_EQ(far.at("link_downed").value, byPerfquery("-x", "LinkDownedCounter"));
    EXPECT_EQ(far.at("symbol_error").value, byPerfquery("-x", "SymbolErrorCounter"));

    EXPECT_EQ(near.at("rx_corrected_bits").value, 8);
    EXPECT_EQ(near.at("resent_codewords").value, 77);
    EXPECT_EQ(near.at("fec_bin_6").value, 6);
    for (const auto* absent : {"fec_uncorrectable_blocks", "rx_bits", "counter_age_ms", "fec_bin_3"})
        EXPECT_FALSE(near.contains(absent)) << absent;
}

TEST_F(SignalLab, BlocksThatXdrsCodesResendAreNoErrors)
{
    lab.setPort(IbsimLab::leaf1, 2, "fec 5\nlane0 1\nuncorrectable 99");
    lab.setPort(IbsimLab::node02, 1, "fec 8\nlane0 1\nuncorrectable 99");
    for (const Readings& end : totals().values) {
        EXPECT_TRUE(end.contains(counter::correctedBits));
        EXPECT_FALSE(end.contains(counter::uncorrectableBlocks));
    }
}

TEST_F(SignalLab, WithoutRegistersTheStandardCountersAgreeWithPerfquery)
{
    lab.setDevice(IbsimLab::leaf1, "registers 0\nwide_errors 0");
    lab.setPort(IbsimLab::leaf1, 2, "lane0 11\nlane2 4000\nbin1 3000\nuncorrectable 9\nlink_downs 300");
    lab.setDevice(IbsimLab::node02, "registers 0");
    lab.setPort(IbsimLab::node02, 1, "lane0 5000000000");
    Observer seen(access());
    ASSERT_TRUE(seen.watch({"ibsim0"}));

    const Readings& far = seen.ports.at(0).totals[End::Far];
    EXPECT_EQ(far.at("rx_corrected_bits"), (Reading{4011, 32}));
    EXPECT_EQ(far.at("rx_corrected_bits").value, byPerfquery("-T", "PortFECCorrectedSymbolCtr"));
    EXPECT_EQ(far.at("rx_lane_2").value, byPerfquery("-T", "FECCorrectableSymbolCtrLane2"));
    EXPECT_EQ(far.at("fec_corrected_blocks").value, byPerfquery("-T", "PortFECCorrectableBlockCtr"));
    EXPECT_FALSE(far.contains(counter::uncorrectableBlocks)) << "an HDR link may resend them";
    EXPECT_EQ(far.at("link_downed"), (Reading{255, 8}));
    EXPECT_TRUE(seen.description().can(Measure::FarMargin));
    EXPECT_EQ(seen.description().config[End::Far].fec, "rs544");
    EXPECT_FALSE(seen.description().can(Measure::NearMargin));
    EXPECT_THAT(seen.detail(Measure::NearMargin), HasSubstr("are full"));
}

TEST_F(SignalLab, AWitnessGivesTheRateInSecondsThatAreComplete)
{
    lab.setPort(IbsimLab::leaf1, 2, "bits 1e15 2e11/s\nlane1 2e7/s\n" + std::string(writtenModule));
    Observer seen(access("node03"));
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    EXPECT_TRUE(seen.description().can(Measure::Witness) && seen.description().can(Measure::FarMargin));
    EXPECT_THAT(seen.detail(Measure::FarMargin), HasSubstr("and the FEC histogram"));

    Tally tally;
    std::vector<Interval> seconds;
    ASSERT_TRUE(eventually([&] {
        for (const News& item : seen.rack->poll())
            if (auto read = std::get_if<Observation>(&item.what))
                tally.add({read->end, read->origin, read->readings, item.at});
        for (Interval& second : tally.close(seen.rack->now()))
            seconds.push_back(std::move(second));
        return seconds.size() >= 2;
    }));
    EXPECT_TRUE(seconds[1].ends[End::Far].complete());
    EXPECT_NEAR(fecCountsIn(seconds[1].ends[End::Far].rises).rawRate().value_or(0), 1e-4, 1e-6);

    lab.console({R"(Unlink "node02"[1])"});
    ASSERT_TRUE(seen.until([&] { return seen.description().link.state == PortState::Down; }));
    EXPECT_EQ(seen.description().config[End::Far].fec, "");
    EXPECT_EQ(inspect(seen)[End::Far].module.serial, "MT2401FT00017");
}

TEST_F(SignalLab, InspectsBothEndsOfANodesLinkAndOfOneBetweenSwitches)
{
    lab.setDevice(IbsimLab::leaf1, "serial MT2312X01234\npart MQM9700-NS2F");
    lab.setPort(IbsimLab::leaf1, 2, writtenModule);
    lab.setPort(IbsimLab::leaf1, 8, "module 3\nserial UPLINK-1\nfec 0");
    lab.setPort(IbsimLab::spine1, 1, "module 3\nserial UPLINK-2\nfec 0");
    lab.setPort(IbsimLab::node02, 1, "module 1\nwhole_dbm 1\nrx0 500\nrx1 1000\nrx2 2000\nrx3 100");
    NodeAccess withSwitch = access();
    withSwitch.device = "leaf1";
    Observer seen(withSwitch);
    ASSERT_TRUE(seen.until([&] { return !seen.ports.empty(); }));
    EXPECT_FALSE(seen.rack->inspect()) << "no port is watched";
    seen.rack->watch({"ibsim0"});

    const auto [near, far] = inspect(seen).values;
    EXPECT_EQ(far.chassis, (Identity{.partNumber = "MQM9700-NS2F", .serial = "MT2312X01234"}));
    EXPECT_EQ(far.module, (Identity{"NVIDIA", "MMA4Z00-NS", "MT2401FT00017"}));
    EXPECT_EQ(far.separable, true);
    EXPECT_EQ(far.celsius, 61);
    EXPECT_EQ(far.received, (LightLevels{{0, -10, 3.01, -40}, -10, 4.77}));
    EXPECT_EQ(far.sent, (LightLevels{{-3.01, -3.01, -3.01, 0}, -6.99, 6.02}));
    EXPECT_EQ(far.lastDown, (LinkDownReason{2, 20, false, true}));
    EXPECT_EQ(near.received, (LightLevels{{-3, 0, 3, -10}, -10, 5}));
    EXPECT_EQ(near.separable, false);
    EXPECT_EQ(near.lastDown, std::nullopt);

    ASSERT_TRUE(seen.watch({std::string(IbsimLab::leaf1), 8}));
    const auto uplink = inspect(seen);
    EXPECT_EQ(uplink[End::Near].module.serial, "UPLINK-1");
    EXPECT_EQ(uplink[End::Far].module.serial, "UPLINK-2");
    EXPECT_EQ(uplink[End::Far].copper, true);
    EXPECT_EQ(seen.description().config[End::Near].fec, "off");
    EXPECT_EQ(seen.detail(Measure::NearMargin) + seen.detail(Measure::FarMargin), "");
}

TEST_F(SignalLab, ARefusedKeyIsTriedOnce)
{
    lab.setDevice(IbsimLab::node02, "vs_key 7");
    lab.setDevice(IbsimLab::leaf1, "pm_key 7");
    Observer seen(access());
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    inspect(seen);
    ASSERT_TRUE(seen.untilSamples(7));

    EXPECT_EQ(countOf("refused 0002c90300c20000 class 0a", lab.signalLog()), 1);
    EXPECT_EQ(countOf("refused 0002c90300b10000 class 04", lab.signalLog()), 1);
    EXPECT_EQ(countOf("refused", lab.signalLog()), 2);
    EXPECT_TRUE(seen.description().can(Measure::NearMargin)) << "by the standard counters";
    EXPECT_THAT(seen.detail(Measure::NearMargin), HasSubstr("VS_Key"));
    EXPECT_FALSE(seen.description().can(Measure::FarCounters));
    EXPECT_THAT(seen.detail(Measure::FarMargin), HasSubstr("PM_Key"));
}

TEST_F(SignalLab, ALossyLinkIsNoRefusal)
{
    lab.setPort(IbsimLab::leaf1, 2, "lane0 5\nbin1 5");
    lab.console({R"(Error "leaf1"[2] 30)"});
    Observer seen(access());
    ASSERT_TRUE(seen.watch({"ibsim0"}));
    EXPECT_TRUE(seen.until([&] { return seen.value(End::Far, "fec_bin_1") == 5; }));
}

} // namespace
} // namespace lt::test
