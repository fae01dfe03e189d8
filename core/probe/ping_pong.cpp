#include "probe/ping_pong.h"

#include "probe/latency_recorder.h"

#include <bit>

namespace lt::probe {
namespace {

/// Longer than the transport's own retries. The follower outwaits the leader.
constexpr Seconds leaderPatience(5);
constexpr Seconds followerPatience(20);
constexpr Milliseconds stopCheckPeriod(50);

/// Both nodes run the same program, so the layout needs no more care than this.
struct Ping {
    enum class Kind : std::uint64_t { Timed, Marker, MarkerCounted };

    std::uint64_t sequence = 0;
    Kind kind = Kind::Timed;
    PacketCounts counts;
    std::array<std::byte, messageBytes - 32> padding{};
};

Result<Ping> awaitPing(Transport& transport, Clock::time_point since, Seconds patience,
                       const std::stop_token& stop)
{
    MessageBytes bytes{};
    for (auto now = since; !stop.stop_requested(); now = Clock::now()) {
        const auto arrived = transport.receive(bytes, now + stopCheckPeriod);
        if (!arrived)
            return failure(arrived.error());
        if (*arrived)
            return std::bit_cast<Ping>(bytes);
        if (now - since > patience)
            return failure("Nothing came from the other node for " + durationText(patience) + ".",
                           "Check that both ports are on the same network.");
    }
    return failure("The traffic was stopped.", "");
}

class Leader {
public:
    Leader(Transport& transport, const PingPongOptions& options, std::stop_token stop)
        : m_transport(transport), m_options(options), m_stop(std::move(stop)), m_recorder(options.thresholds)
    {
    }

    Problem run()
    {
        // The first round trip pays for address resolution and cold caches.
        if (const auto first = exchange(Ping::Kind::Timed, Clock::now()); !first)
            return first.error();
        for (;;) {
            if (const auto counted = countLoss(); !counted)
                return counted.error();
            const auto timed = timeOneSecond();
            if (const auto summary = m_recorder.take(); summary.count > 0)
                m_options.onLatency(summary);
            if (!timed)
                return timed.error();
        }
    }

private:
    Result<Ping> exchange(Ping::Kind kind, Clock::time_point now)
    {
        if (const auto sent = m_transport.send(std::bit_cast<MessageBytes>(Ping{++m_sequence, kind})); !sent)
            return failure(sent.error());
        auto answer = awaitPing(m_transport, now, leaderPatience, m_stop);
        if (answer && answer->sequence != m_sequence)
            return failure("The other node answered a message that wasn't sent.", "");
        return answer;
    }

    Result<> timeOneSecond()
    {
        for (const auto end = Clock::now() + Seconds(1);;) {
            const auto sentAt = Clock::now();
            const auto answer = exchange(Ping::Kind::Timed, sentAt);
            const auto answeredAt = Clock::now();
            if (!answer)
                return failure(answer.error());
            m_recorder.record(m_sequence, answeredAt - sentAt);
            if (answeredAt >= end)
                return {};
        }
    }

    Result<std::optional<Census>> takeCensus(const PacketCounter& packets)
    {
        const auto before = packets.settled();
        if (!before)
            return std::nullopt;
        const auto answer = exchange(Ping::Kind::Marker, Clock::now());
        if (!answer)
            return failure(answer.error());
        const auto after = packets.settled();
        if (answer->kind != Ping::Kind::MarkerCounted || !after)
            return std::nullopt;
        return Census{*before, answer->counts, *after};
    }

    Result<> countLoss()
    {
        if (!m_options.packets)
            return {};
        do {
            const auto census = takeCensus(*m_options.packets);
            if (!census)
                return failure(census.error());
            if (const auto lost = m_ledger.enter(*census))
                m_options.onLoss(*lost);
        } while (m_ledger.wantsConfirmation());
        if (m_ledger.spoilt())
            return failure("Other traffic on the port spoils the count of lost packets.",
                           "Stop that traffic.");
        return {};
    }

    Transport& m_transport;
    const PingPongOptions& m_options;
    std::stop_token m_stop;
    LatencyRecorder m_recorder;
    LossLedger m_ledger;
    std::uint64_t m_sequence = 0;
};

} // namespace

Problem leadPingPong(Transport& transport, const PingPongOptions& options, const std::stop_token& stop)
{
    return Leader(transport, options, stop).run();
}

Problem followPingPong(Transport& transport, const std::optional<PacketCounter>& packets,
                       const std::stop_token& stop)
{
    for (;;) {
        auto ping = awaitPing(transport, Clock::now(), followerPatience, stop);
        if (!ping)
            return ping.error();
        if (ping->kind == Ping::Kind::Marker && packets) {
            if (const auto counts = packets->settled()) {
                ping->kind = Ping::Kind::MarkerCounted;
                ping->counts = *counts;
            }
        }
        if (const auto sent = transport.send(std::bit_cast<MessageBytes>(*ping)); !sent)
            return sent.error();
    }
}

} // namespace lt::probe
