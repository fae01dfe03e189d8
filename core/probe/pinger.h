#pragma once

#include "probe/latency_recorder.h"
#include "probe/payload.h"
#include "probe/ping_pong.h"
#include "probe/wire.h"

namespace lt::probe {

/// The leader's side of the wire. ping() and streamLoad() allocate nothing, take no lock and write no
/// output. After false or nothing, problem() says why.
class Pinger {
public:
    Pinger(const PingPongEnd& end, const std::vector<Nanoseconds>& thresholds);

    /// Tells the responder the sizes, and warms up caches and the path with pings that aren't counted.
    bool setUp(std::uint32_t pingBytes, std::uint32_t loadBytes);

    bool beginBatch();
    /// At least one ping; then on until `most` are done, the time has come or the batch is full.
    bool ping(std::uint64_t most, Clock::time_point until);
    bool batchFull() const { return m_batchFull; }
    /// Streams loadBurst large messages each way.
    bool streamLoad();
    static constexpr std::uint32_t loadBurst = messageSlots - 1;

    /// An exchange outside the timing, with `bytes` from the transport's outgoing(). Returns the answer.
    std::optional<std::span<const std::byte>> ask(MessageKind kind, std::size_t bytes = 0);

    LatencyRecorder& recorder() { return m_recorder; }
    PayloadCheck& payloads() { return m_check; }
    std::span<const SlowTrip> slowTrips() const { return std::span(m_slowTrips).first(m_slowCount); }
    /// The shortest round trip at this size.
    Nanoseconds best() const { return m_best; }
    Nanoseconds sinceStart() const { return Clock::now() - m_startedAt; }
    const Problem& problem() const { return m_wire.problem(); }

private:
    bool tellSetup(Nanoseconds roundTrip);
    bool outOfTurn();

    Transport& m_transport;
    bool m_sharesCpu;
    Wire m_wire;
    Clock::time_point m_startedAt = Clock::now();
    PingSetup m_setup;
    Pattern m_pattern;
    PayloadCheck m_check;
    bool m_awaitsReady = false;
    std::uint64_t m_sequence = 0;
    Nanoseconds m_best{};
    Nanoseconds m_tunedFor{};
    Nanoseconds m_usualDelay{}; ///< What even the quickest ping spent in system calls.
    std::vector<SlowTrip> m_slowTrips{batchLogSize};
    std::size_t m_slowCount = 0;
    bool m_batchFull = false;
    LatencyRecorder m_recorder;
};

} // namespace lt::probe
