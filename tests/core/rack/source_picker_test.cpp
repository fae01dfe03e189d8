#include "rack/source_picker.h"
#include "support/observer.h"

namespace lt::test {
namespace {

class Picking : public testing::Test {
protected:
    void probe(decltype(News::what) what) { hear(picker.takeFromProbe({now, std::move(what)})); }
    void probeReads(const std::string& name, std::uint64_t value)
    {
        probe(Observation{End::Near, "probe", {{name, {value}}}});
    }
    void toolsRead(const LinkState& link, Readings readings = {})
    {
        const LinkDescription description{.link = link, .abilities = {{Measure::Traffic, true}}};
        hear(picker.takeRound(now, {{description, {{End::Near, "tools", std::move(readings)}}}}));
    }
    void describe(bool sendsTraffic)
    {
        probe(news::LinkDescribed{{.link = up, .abilities = {{Measure::Traffic, sendsTraffic}}}});
    }
    void hear(const std::vector<News>& items)
    {
        for (const News& item : items)
            heard.add(item);
    }

    const LinkState up{PortState::Active, LinkRate{4, 25'000}};
    Instant now{std::chrono::hours(1)};
    SourcePicker picker;
    Heard heard;
};

TEST_F(Picking, ACounterComesFromOneSourceUntilThatFallsSilent)
{
    describe(true);
    probeReads("rx_crc_errors", 1);
    EXPECT_TRUE(heard.descriptions.empty()) << "the tools have yet to speak";

    toolsRead(up, {{"rx_crc_errors", {70}}});
    probeReads("rx_crc_errors", 2);
    toolsRead(up, {{"rx_crc_errors", {}}});
    probeReads("rx_crc_errors", 3);
    EXPECT_EQ(heard.last(End::Near, "rx_crc_errors").origin, "tools");
    EXPECT_EQ(heard.counters[End::Near]["rx_crc_errors"].size(), 2);

    now += Seconds(6);
    probeReads("rx_crc_errors", 4);
    toolsRead(up, {{"rx_crc_errors", {}}});
    EXPECT_EQ(heard.value(End::Near, "rx_crc_errors"), 4);
    toolsRead(up, {{"rx_crc_errors", {71}}});
    EXPECT_EQ(heard.value(End::Near, "rx_crc_errors"), 71);
}

TEST_F(Picking, PacketsAreCountedByTheSourceThatSendsThem)
{
    const std::string packets(counter::packetsIn);
    for (const bool byProbe : {true, false}) {
        describe(byProbe);
        for (int round = 0; round < 2; ++round) {
            toolsRead(up, {{packets, {10}}});
            probeReads(packets, 20);
        }
        EXPECT_EQ(heard.last(End::Near, packets).origin, byProbe ? "probe" : "tools");
    }
}

TEST_F(Picking, BitsComeFromTheSourceOfTheCorrectedBits)
{
    describe(false);
    toolsRead(up);
    probeReads("rx_corrected_bits", 5);
    probeReads("rx_crc_errors", 0);
    toolsRead(up, {{"rx_corrected_bits", {6}}, {"rx_bits", {900}}});
    EXPECT_EQ(heard.last(End::Near, "rx_corrected_bits").origin, "probe");
    EXPECT_EQ(heard.value(End::Near, "rx_bits"), std::nullopt);

    now += Seconds(6);
    toolsRead(up, {{"rx_corrected_bits", {7}}, {"rx_bits", {950}}});
    EXPECT_EQ(heard.value(End::Near, "rx_bits"), 950);
}

TEST_F(Picking, ALinkIsBackOnlyOnceEverySourceHasSeenWhereItLeads)
{
    describe(true);
    toolsRead({PortState::Active, up.rate, Endpoint{.node = "edge1", .port = 7}});
    probe(news::LinkSeen{up});
    EXPECT_EQ(heard.link().farEnd.value().port, 7);

    probe(news::LinkSeen{{PortState::Down}});
    probe(news::LinkSeen{up});
    EXPECT_EQ(heard.link(), LinkState{PortState::Down});

    const LinkState narrow{PortState::Active, LinkRate{3, 25'000}, Endpoint{.node = "edge1", .port = 9}};
    toolsRead(narrow);
    probe(news::LinkSeen{up});
    EXPECT_EQ(heard.link(), narrow);
}

} // namespace
} // namespace lt::test
