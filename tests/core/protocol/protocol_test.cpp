#include "protocol/codec.h"
#include "protocol/lines.h"

#include <gmock/gmock.h>

#include <fstream>
#include <random>
#include <set>

namespace lt::protocol {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

const std::string someGid = "0000:0000:0000:0000:0000:ffff:c0a8:4d01";
const Endpoint leafPort{"leaf1", "", 2, true, "0x0002c90300b10000", 2};
const Endpoint adapterPort{"", "mlx5_0", 1, false, "0x0002c90300c20000", 5, {.firmware = "20.31.1014"}};
const LinkState activeLink{PortState::Active, LinkRate{4, 50'000}, leafPort};
const EndReadings someReadings{
    "here", {{"symbol_error", {7, 16}}, {"port_rcv_data", {UINT64_MAX, 64}}, {"link_downed", {{}, 8}}}};
const QueuePairAddress someAddress{17, 0xABCDEF, 5, someGid, 1024};

std::vector<Request> everyRequest()
{
    return {Heartbeat(),
            ListPorts{true},
            Watch{3, PortName{"mlx5_0", 2}},
            ReadFarEnd{false},
            Witness{leafPort},
            OpenTraffic{4, {"rxe0", 1}, 1},
            StartTraffic{4, someAddress, true, true, {100us, 1ms}},
            OpenSocket{5, "fd00::2", 4096},
            StartTraffic{.run = 5,
                         .remoteSocket = SocketAddress{"10.0.0.2", 4000, std::string(tokenLength, 'a')},
                         .remoteCpus = {"boot", {3, 1}},
                         .sweep = SweepSteps{{0, 64}, 1000},
                         .load = Load{4096, 1'000'000}},
            SweepSubnet{true},
            Inspect{6},
            StopTraffic(),
            Capture{}};
}

std::vector<Reply> everyReply()
{
    const NodePort port{
        .summary = {adapterPort, Fabric::InfiniBand, activeLink, {{someReadings.readings, {}}}},
        .gids = {{1, someGid, true}},
        .managerLid = 1,
        .canQuery = true,
        .verbsProblem = "None."};
    return {
        Hello{version, "1.2.3"},
        Alive(),
        Ports{"boot", {port}},
        Described{3, {.nearEnd = adapterPort, .link = activeLink, .rateLimitedAt = {End::Far}}},
        Sample{3, activeLink, someReadings, someReadings},
        Witnessed{leafPort, PortName{"mlx5_1", 1}, someReadings, {{3, true}}, {true, "Read.", "rs544"}},
        TrafficOpened{4, someAddress},
        TrafficStarted{4},
        TrafficEnded{4, "Broke."},
        Latency{4, {3, 2us, 3us, 2ms, 2005us, {{100us, 1}}, {{9, 2ms}}}},
        SizeMeasured{4, {1, 2us, 2us, 2us, 2us}, 2us, 2us, {{1920ns, 2048ns, 1}}},
        SubnetSwept{{{leafPort.guid, "leaf1", 8}},
                    {{{0, 2, false, someReadings.readings, SweptMargin{9, false, 1000, 5, "rs544", {7, 2}}}}},
                    8,
                    1,
                    30,
                    true},
        Inspected{
            6,
            {{PortDetails{.module = {.serial = "S1"}, .received = {{-1.5}, -10, 4}, .lastDown = {{2, 20}}}}}},
        Loss{4, {{1, 2}}},
        Captured{{{{"class/net/eth0/speed", {"100000"}}}, {{"subnet 0x15 by 0,1 port 2", "00ff"}}}, true}};
}

template <class Message>
void expectRoundTrips(const std::vector<Message>& messages, auto decode)
{
    std::set<std::size_t> kinds;
    for (const auto& message : messages) {
        const auto line = encode(message);
        EXPECT_EQ(line.find('\n'), line.size() - 1);
        const auto decoded = decode(line);
        ASSERT_TRUE(decoded && *decoded) << line;
        EXPECT_EQ(encode(**decoded), line);
        kinds.insert((*decoded)->index());
    }
    EXPECT_EQ(kinds.size(), std::variant_size_v<Message>);
}

std::string replaced(std::string text, std::string_view from, std::string_view to)
{
    return text.replace(text.find(from), from.size(), to);
}

TEST(Codec, EveryMessageSurvivesARoundTrip)
{
    expectRoundTrips(everyRequest(), decodeRequest);
    expectRoundTrips(everyReply(), decodeReply);
}

// A site may keep an older probe installed.
TEST(Codec, StillUnderstandsEveryLineOfVersionOne)
{
    std::ifstream lines(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/protocol-1.jsonl");
    int count = 0;
    for (std::string line; std::getline(lines, line); ++count)
        EXPECT_TRUE(decodeReply(line).value_or(std::nullopt) || decodeRequest(line).value_or(std::nullopt))
            << line;
    EXPECT_GT(count, 20);
}

TEST(Codec, KeepsFullAndUnreadCountersApart)
{
    const auto sample =
        std::get<Sample>(decodeReply(encode(Sample{3, activeLink, someReadings})).value().value());
    EXPECT_EQ(sample.link, activeLink);
    EXPECT_EQ(sample.nearEnd.readings, someReadings.readings);
    EXPECT_FALSE(sample.farEnd);
}

TEST(Codec, RefusesValuesOutOfRange)
{
    const auto sample = encode(Sample{3, activeLink, someReadings});
    const auto latency = encode(everyReply()[9]);
    const auto opened = encode(TrafficOpened{4, someAddress});
    for (const auto& line : {
             replaced(sample, "\"bits\":16", "\"bits\":65"),
             replaced(sample, "\"value\":7", "\"value\":-7"),
             replaced(sample, "\"lanes\":4", "\"lanes\":0"),
             replaced(sample, "\"port\":2", "\"port\":256"),
             replaced(sample, "\"lid\":2", "\"lid\":49152"),
             replaced(sample, "0x0002", "0xZ002"),
             replaced(sample, "active", "melting"),
             replaced(sample, "leaf1", std::string(1001, 'x')),
             replaced(latency, "\"count\":3", "\"count\":0"),
             replaced(latency, "\"min_ns\":2000", "\"min_ns\":-1"),
             replaced(latency, "\"median_ns\":3000", "\"median_ns\":1"),
             encode(TrafficOpened{.socket = SocketAddress{"node02", 4000, std::string(tokenLength, 'a')}}),
             encode(TrafficOpened{.socket = SocketAddress{"10.0.0.2", 4000, "short"}}),
             encode(TrafficOpened{.cpus = {"boot", {-1}}}),
             replaced(opened, "1024", "1000"),
             replaced(opened, "ffff:", "ffff-"),
             encode(Described{.description = {.switchPorts = std::vector<SwitchPort>(257, {1})}}),
             encode(
                 SubnetSwept{.links = {{{.port = 1,
                                      .margin = SweptMargin{.histogram = std::vector<std::uint64_t>(17)}}}}}),
             std::string("[1]"),
             std::string("{}"),
             std::string(100'000, '['),
         })
        EXPECT_FALSE(decodeReply(line)) << line.substr(0, 300);
}

TEST(Codec, RefusesADeviceNameThatLeavesSysfs)
{
    for (const auto* device : {"../../etc", "a/b", "..", ""}) {
        const auto decoded = decodeRequest(encode(Watch{1, PortName{device, 1}}));
        ASSERT_FALSE(decoded) << device;
        EXPECT_THAT(decoded.error().cause, HasSubstr("a device's name"));
    }
}

TEST(Codec, MakesNodeTextPrintableAndDropsUnknownCounters)
{
    Sample sent{3, activeLink, {"here", {{"symbol_error", {1, 16}}, {"made_up", {1, 16}}}}};
    sent.link.farEnd->node = "leaf\x1b[2J\n1";
    const auto sample = std::get<Sample>(decodeReply(encode(sent)).value().value());
    EXPECT_EQ(sample.link.farEnd->node, "leaf [2J 1");
    EXPECT_THAT(sample.nearEnd.readings, testing::ElementsAre(testing::Key("symbol_error")));
}

TEST(Codec, DamagedLinesAreRefusedOrDecodeToSomethingValid)
{
    std::mt19937 random(1);
    int refused = 0;
    for (const auto& reply : everyReply()) {
        for (int round = 0; round < 100; ++round) {
            auto line = encode(reply);
            line[random() % line.size()] = static_cast<char>(random() % 2 ? '0' + random() % 10 : random());
            const auto decoded = decodeReply(line);
            refused += decoded ? 0 : 1;
            EXPECT_TRUE(!decoded || !*decoded || decodeReply(encode(**decoded))) << line;
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(ReplyReader, SkipsABannerAndUnknownMessagesHoweverTheStreamIsCut)
{
    const auto stream = "Welcome {to} the cluster\r\n" + encode(Alive()) + "no line break" + encode(Hello()) +
                        "{\"is\":\"from_the_future\"}\n" + encode(TrafficStarted{4});
    for (const std::size_t piece : {std::size_t{1}, std::size_t{7}, stream.size()}) {
        ReplyReader reader;
        std::string read;
        for (std::size_t at = 0; at < stream.size(); at += piece) {
            const auto replies = reader.feed(stream.substr(at, piece)).value();
            for (const auto& reply : replies)
                read += encode(reply);
        }
        EXPECT_EQ(read, encode(TrafficStarted{4}));
    }
}

TEST(ReplyReader, FailsOnAnotherVersionOnNoiseAfterTheHelloAndOnEndlessText)
{
    const auto causeOf = [](const std::string& stream) {
        const auto replies = ReplyReader().feed(stream);
        return replies ? "" : replies.error().cause;
    };
    EXPECT_THAT(causeOf(encode(Hello{version + 1})), HasSubstr("speaks protocol"));
    EXPECT_THAT(causeOf(encode(Hello()) + "noise\n"), HasSubstr("malformed"));
    EXPECT_THAT(causeOf(std::string(longestLine + 1, 'x')), HasSubstr("longer than any message"));
    const auto bannerLine = std::string(longestLine / 2, 'x') + '\n';
    EXPECT_THAT(causeOf(bannerLine + bannerLine), HasSubstr("never greets"));
}

} // namespace
} // namespace lt::protocol
