#include "probe/pinger.h"
#include "probe/tcp_connection.h"
#include "probe/tcp_transport.h"

#include <gmock/gmock.h>

#include <poll.h>
#include <random>
#include <sys/socket.h>
#include <thread>

namespace {
thread_local std::size_t allocations = 0;
}

void* operator new(std::size_t bytes)
{
    ++allocations;
    if (void* memory = std::malloc(std::max<std::size_t>(bytes, 1)))
        return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept
{
    std::free(memory);
}

namespace lt::probe {
namespace {

using namespace std::chrono_literals;
using Bytes = std::vector<std::byte>;

Bytes filled(const Pattern& pattern, std::uint64_t sequence, std::size_t size)
{
    Bytes bytes(size);
    pattern.fill(bytes, sequence);
    return bytes;
}

TEST(Payload, EveryShapeOfDamageIsFoundAndNamed)
{
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        const Pattern pattern(random(), true);
        const std::size_t size = 200 + random() % 4000;
        const auto good = filled(pattern, 100, size);
        const auto at = static_cast<std::ptrdiff_t>(random() % (size - 150));
        const auto amount = static_cast<std::ptrdiff_t>(1 + random() % 60);
        const auto expectDamage = [&](DamageShape shape, const testing::Matcher<std::int64_t>& wanted,
                                      const auto& spoil) {
            auto bytes = good;
            spoil(bytes.begin() + at, bytes.end());
            PayloadCheck payloads{pattern};
            payloads.check(good, 100, size);
            payloads.check(bytes, 100, size);
            ASSERT_EQ(payloads.corrupt, 1);
            EXPECT_EQ(nameOf(payloads.first.shape), nameOf(shape)) << "round " << round;
            EXPECT_THAT(payloads.first.amount, wanted) << nameOf(shape);
            EXPECT_EQ(payloads.first.offset,
                      std::mismatch(good.begin(), good.end(), bytes.begin()).first - good.begin());
        };
        expectDamage(DamageShape::FlippedBits, 3, [&](auto from, auto) {
            from[0] ^= std::byte{0x11};
            from[amount] ^= std::byte{0x80};
        });
        // A byte at either edge may have been right by chance.
        expectDamage(DamageShape::Zeroed, testing::AllOf(testing::Ge(62), testing::Le(64)),
                     [](auto from, auto) { std::fill_n(from, 64, std::byte()); });
        expectDamage(DamageShape::Stale, amount, [&](auto from, auto) {
            std::copy_n(filled(pattern, 100 - amount, size).begin() + at, 64, from);
        });
        expectDamage(DamageShape::Shifted, amount,
                     [&](auto from, auto end) { std::copy_backward(from, end - amount, end); });
        expectDamage(DamageShape::Shifted, -amount,
                     [&](auto from, auto end) { std::copy(from + amount, end, from); });
        expectDamage(DamageShape::Garbled, testing::Ge(55), [&](auto from, auto) {
            std::generate_n(from, 64, [&] { return static_cast<std::byte>(random()); });
        });
    }
}

TEST(Payload, NoBitOfAnySmallSizeGoesUnchecked)
{
    const Pattern pattern(7, false);
    for (std::size_t size = 1; size <= 25; ++size) {
        for (std::size_t bit = 0; bit < 8 * size; ++bit) {
            auto bytes = filled(pattern, 1, size);
            bytes[bit / 8] ^= std::byte{1} << bit % 8;
            EXPECT_FALSE(pattern.matches(bytes, 1));
        }
    }
    PayloadCheck payloads{pattern};
    payloads.check(filled(pattern, 1, 10), 1, 16);
    EXPECT_EQ(payloads.first, (Damage{1, 16, 10, DamageShape::Garbled, 6}));
}

/// Zeroes the end of one ping on its way out.
class SpoilingTransport final : public Transport {
public:
    SpoilingTransport(Descriptor socket, std::uint64_t victim) : m_victim(victim)
    {
        m_inner = tcpTransport(
            [&](const std::stop_token&) -> Result<Descriptor> { return std::move(socket); }, 16384);
        EXPECT_TRUE(m_inner->establish({}));
    }

    std::span<std::byte> outgoing() override { return m_inner->outgoing(); }
    Progress send(std::uint32_t tag, std::size_t bytes) override
    {
        if ((tag & ~gapLogFull) == tagOf(MessageKind::Ping, m_victim))
            std::fill_n(outgoing().first(bytes).last(16).begin(), 16, std::byte());
        return m_inner->send(tag, bytes);
    }
    Progress continueSending() override { return m_inner->continueSending(); }
    Progress receive(Incoming& message) override { return m_inner->receive(message); }
    void sleep(Nanoseconds atMost) override { m_inner->sleep(atMost); }
    PathCounts pathCounts() const override { return {}; }

private:
    std::uint64_t m_victim;
    std::unique_ptr<Transport> m_inner;
};

/// Both ends in this process. They sleep between messages, as on a machine with one CPU.
class PingPongPair {
public:
    PingPongPair(std::uint64_t spoiltPing, std::uint64_t spoiltAnswer)
    {
        std::array<int, 2> sockets{};
        ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, sockets.data());
        m_leaders = std::make_unique<SpoilingTransport>(Descriptor(sockets[0]), spoiltPing);
        m_followers = std::make_unique<SpoilingTransport>(Descriptor(sockets[1]), spoiltAnswer);
        m_follower = std::jthread([this](const std::stop_token& stop) {
            followPingPong({*m_followers, {.sharesCpu = true}, {}, stop});
        });
    }

    PingPongEnd leader(std::stop_token stop = {}) const
    {
        return {*m_leaders, {.sharesCpu = true}, {}, std::move(stop)};
    }

    LatencySummary sweep(std::uint32_t bytes, std::uint64_t iterations, Nanoseconds threshold) const
    {
        LatencySummary summary;
        const protocol::StartTraffic request{.thresholds = {threshold},
                                             .sweep = protocol::SweepSteps{{bytes}, iterations}};
        const auto led = leadPingPong(leader(), request, {}, [&](const protocol::Reply& reply) {
            if (const auto* size = std::get_if<protocol::SizeMeasured>(&reply))
                summary = size->summary;
        });
        EXPECT_TRUE(led) << led.error().text();
        return summary;
    }

private:
    std::unique_ptr<Transport> m_leaders;
    std::unique_ptr<Transport> m_followers;
    std::jthread m_follower;
};

TEST(PingPong, ReportsWrongDataAtEitherEnd)
{
    const auto both = PingPongPair(500, 600).sweep(16384, 700, 1s);
    EXPECT_EQ(both.count, 700);
    EXPECT_EQ(both.corruptMessages, 2);
    const auto first = both.firstDamage.value();
    EXPECT_EQ(first.sequence, 500);
    EXPECT_EQ(first.shape, DamageShape::Zeroed);
    EXPECT_GE(first.offset, 16384 - 16);
    EXPECT_TRUE(first.atPeer);
    EXPECT_FALSE(PingPongPair(0, 3).sweep(64, 10, 1s).firstDamage.value().atPeer);
}

TEST(PingPong, TheLoopAllocatesNothingEvenForOutliersAndDamage)
{
    const PingPongPair pair(0, 500);
    Pinger pinger(pair.leader(), {1ns});
    ASSERT_TRUE(pinger.setUp(16384, 4096) && pinger.beginBatch());
    const auto before = allocations;
    const bool whole = pinger.ping(600, Clock::time_point::max()) && pinger.streamLoad();
    EXPECT_EQ(allocations, before);
    EXPECT_TRUE(whole);
    EXPECT_EQ(pinger.slowTrips().size(), 600);
    EXPECT_EQ(pinger.payloads().corrupt, 1);
}

TEST(PingPong, GivesEveryOutlierACauseEvenWhereTheLogsFillUp)
{
    const auto summary = PingPongPair(0, 0).sweep(8, 2 * batchLogSize + 1, 1ns);
    EXPECT_EQ(summary.count, 2 * batchLogSize + 1);
    EXPECT_EQ(summary.over.at(0).count, summary.count);
    EXPECT_EQ(summary.attribution.total(), summary.count);
    EXPECT_EQ(summary.outliers.at(0).roundTrip, summary.max);
}

TEST(PingPong, TheLoadComesInSecondsOfItsOwnAndIsNotTakenOnTrust)
{
    const PingPongPair pair(0, 0);
    std::stop_source stop;
    std::vector<LatencySummary> seconds;
    const protocol::StartTraffic request{.thresholds = {1s}, .load = protocol::Load{8192, 1'000'000}};
    EXPECT_FALSE(leadPingPong(pair.leader(stop.get_token()), request, SentCounter(SysfsPort()),
                              [&](const protocol::Reply& reply) {
                                  seconds.push_back(std::get<protocol::Latency>(reply).summary);
                                  if (seconds.size() == 2)
                                      stop.request_stop();
                              }));
    ASSERT_EQ(seconds.size(), 2);
    EXPECT_FALSE(seconds[0].underLoad);
    EXPECT_TRUE(seconds[1].underLoad);
    EXPECT_EQ(seconds[1].loadBytes, 0) << "this port has no counters";
    EXPECT_EQ(combined(seconds).corruptMessages, 0);
}

TEST(TcpListener, AdmitsOnlyTheTokenAndOnlyOnce)
{
    EXPECT_FALSE(TcpListener::open("0.0.0.0"));
    auto listener = TcpListener::open("127.0.0.1").value();
    EXPECT_NE(listener.address().token, TcpListener::open("127.0.0.1")->address().token);
    auto stranger = listener.address();
    stranger.token = "";
    const auto silent = connectTo(stranger, {}).value();
    stranger.token = std::string(protocol::tokenLength, 'x');
    const auto wrong = connectTo(stranger, {}).value();
    const auto right = connectTo(listener.address(), {}).value();

    const auto admitted = listener.admit({}).value();
    ASSERT_TRUE(writeAll(admitted.get(), "!"));
    for (const auto* caller : {&silent, &wrong, &right}) {
        char got = 0;
        ASSERT_TRUE(awaitDescriptor(caller->get(), POLLIN, 100s));
        EXPECT_EQ(::recv(caller->get(), &got, 1, 0), caller == &right ? 1 : 0);
    }
    EXPECT_FALSE(connectTo(listener.address(), {}));
}

} // namespace
} // namespace lt::probe
