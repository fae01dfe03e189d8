// The leader's work between the batches of pings: counting, attributing and reporting.

#include "probe/pinger.h"

#include <limits>

namespace lt::probe {
namespace {

constexpr auto unlimited = std::numeric_limits<std::uint64_t>::max();
constexpr std::size_t mostSecondsApart = 64;

void keepWorst(std::vector<protocol::TimedOutlier>& outliers)
{
    std::sort(outliers.begin(), outliers.end(),
              [](const auto& a, const auto& b) { return a.outlier.roundTrip > b.outlier.roundTrip; });
    outliers.resize(std::min(outliers.size(), protocol::mostOutliersASecond));
}

void addDamage(LatencySummary& summary, std::uint64_t corrupt, const Damage& first)
{
    summary.corruptMessages += corrupt;
    if (corrupt > 0 && (!summary.firstDamage || first.sequence < summary.firstDamage->sequence))
        summary.firstDamage = first;
}

class Leader {
public:
    Leader(const PingPongEnd& end, const protocol::StartTraffic& request, std::optional<SentCounter> sent,
           const Send& send)
        : m_end(end), m_request(request), m_sent(std::move(sent)), m_send(send), m_packets(end.packets),
          m_pinger(end, request.thresholds), m_wholeSize(request.thresholds)
    {
    }

    Result<> run()
    {
        if (!m_request.sweep)
            return soak();
        for (const auto bytes : m_request.sweep->sizes)
            if (auto measured = measureSize(bytes, *m_request.sweep); !measured)
                return measured;
        return {};
    }

private:
    tl::unexpected<Problem> broken() const { return failure(m_pinger.problem()); }

    Result<> setUp(std::uint32_t pingBytes, std::uint32_t loadBytes)
    {
        if (std::max(pingBytes, loadBytes) > m_end.transport.outgoing().size())
            return failure("The messages are larger than the traffic was opened for.", "");
        if (!m_pinger.setUp(pingBytes, loadBytes))
            return broken();
        m_peerGaps.clear();
        // What rose before the first ping explains none.
        return collectReport().and_then([this] { return countPath(); }).map([](const PathCounts&) {});
    }

    Result<> soak()
    {
        const auto& load = m_request.load;
        if (auto ready = setUp(soakPingBytes, load ? load->messageBytes : 0); !ready)
            return ready;
        for (std::uint64_t second = 0;; ++second) {
            // One second in four is idle, as the measure for the others.
            if (auto measured = measureSecond(unlimited, Seconds(1), load && second % 4 != 0); !measured)
                return measured;
            if (m_ledger.spoilt())
                return failure("Other traffic on the port spoils the count of lost packets.",
                               "Stop that traffic.");
        }
    }

    Result<> measureSize(std::uint32_t bytes, const protocol::SweepSteps& steps)
    {
        if (auto ready = setUp(bytes, 0); !ready)
            return ready;
        m_wholeSize.clear();
        std::vector<LatencySummary> seconds;
        const auto wanted = steps.iterations > 0 ? steps.iterations : unlimited;
        auto time = steps.iterations > 0 ? Nanoseconds::max() : steps.time;
        do {
            const auto length = std::min<Nanoseconds>(time, Seconds(1));
            if (auto measured = measureSecond(wanted - m_wholeSize.count(), length, false); !measured)
                return measured;
            seconds.push_back(m_second.summary);
            if (seconds.size() == mostSecondsApart)
                seconds = {combined(seconds)};
            time -= length;
            if (m_ledger.spoilt())
                m_packets.reset();
        } while (m_wholeSize.count() < wanted && time > Nanoseconds());
        auto size = combined(seconds);
        m_wholeSize.summarise(size);
        m_send(protocol::SizeMeasured{m_request.run, size, m_wholeSize.percentile(9'900),
                                      m_wholeSize.percentile(9'999), m_wholeSize.histogram()});
        return {};
    }

    /// Reports what it has, even where the connection breaks.
    Result<> measureSecond(std::uint64_t most, Nanoseconds length, bool loaded)
    {
        auto& recorder = m_pinger.recorder();
        m_second = {.run = m_request.run, .summary = {.underLoad = loaded}};
        m_streamed = 0;
        if (loaded && m_sent)
            m_sent->restart();
        const auto until = Clock::now() + length;
        if (auto flooded = loaded && m_request.load->full ? floodEachWay() : Result<>(); !flooded)
            return flooded;
        Result<> outcome;
        do
            outcome = runBatch(most, until);
        while (outcome && recorder.count() < most && Clock::now() < until);

        auto& summary = m_second.summary;
        recorder.summarise(summary);
        for (std::size_t rank = 0; rank < std::min(outliersKept, m_second.outliers.size()); ++rank)
            summary.outliers.push_back(m_second.outliers[rank].outlier);
        if (!m_request.sweep)
            m_second.outliers.clear();
        if (m_streamed > 0 && m_sent && m_sent->confirms(m_streamed))
            summary.loadBytes = m_streamed;
        else
            summary.bandwidth.reset();
        m_second.at = m_pinger.sinceStart();
        if (summary.count > 0)
            m_send(m_second);
        m_wholeSize.add(recorder);
        recorder.clear();
        return outcome;
    }

    /// One way at a time, so that each has the adapter and its PCIe link to itself.
    Result<> floodEachWay()
    {
        constexpr Nanoseconds length = Milliseconds(400);
        const auto sent = m_end.transport.flood(length, m_end.stop);
        if (!sent)
            return failure(m_end.transport.problem());
        const auto answer = m_pinger.ask(MessageKind::Flood, pack(m_end.transport.outgoing(), length));
        if (!answer)
            return broken();
        const Flood received = unpacked<Flood>(*answer).value_or(Flood());
        const auto kilobits = [](const Flood& flood) {
            return static_cast<std::uint64_t>(
                8e6 * static_cast<double>(flood.bytes) /
                static_cast<double>(std::max<std::int64_t>(flood.time.count(), 1)));
        };
        m_second.summary.bandwidth = {kilobits(*sent), kilobits(received)};
        m_streamed += std::min(sent->bytes, received.bytes);
        return {};
    }

    Result<> runBatch(std::uint64_t most, Clock::time_point until)
    {
        if (m_end.stop.stop_requested())
            return failure("The traffic was stopped.", "");
        if (!m_pinger.beginBatch())
            return broken();
        m_host.restart();
        const bool loaded = m_second.summary.underLoad;
        const bool whole = loaded ? pingUnderLoad(*m_request.load, until)
                                  : m_pinger.ping(most - m_pinger.recorder().count(), until);
        Batch batch{.trips = m_pinger.slowTrips(), .best = m_pinger.best(), .host = m_host.sinceRestart()};

        m_peerGaps.clear();
        const auto path = (whole ? collectReport() : broken()).and_then([this] { return countPath(); });
        if (path) {
            batch.peerGaps = m_peerGaps;
            batch.peer = m_report.host;
            // Waiting behind our own load is nobody's congestion.
            batch.path = {path->losses, loaded ? 0 : path->congestion};
        }
        const auto outliers = m_attributor.attribute(batch, m_second.summary.attribution);
        m_second.outliers.insert(m_second.outliers.end(), outliers.begin(), outliers.end());
        keepWorst(m_second.outliers);

        addDamage(m_second.summary, std::exchange(m_peerCorrupt, 0), m_peerDamage);
        auto& payloads = m_pinger.payloads();
        addDamage(m_second.summary, std::exchange(payloads.corrupt, 0), payloads.first);
        return path.map([](const PathCounts&) {});
    }

    /// The load keeps to its rate, and leaves the pings at least half of the time.
    bool pingUnderLoad(const protocol::Load& load, Clock::time_point until)
    {
        const std::uint64_t burstBytes = std::uint64_t{Pinger::loadBurst} * load.messageBytes;
        const Nanoseconds period(burstBytes * std::nano::den / load.bytesPerSecond);
        do {
            if (const auto now = Clock::now(); now >= m_loadAt) {
                if (!m_pinger.streamLoad())
                    return false;
                m_streamed += burstBytes;
                m_loadAt = now + std::max(period, 2 * (Clock::now() - now));
            }
            if (!m_pinger.ping(unlimited, std::min(m_loadAt, until)))
                return false;
        } while (Clock::now() < until && !m_pinger.batchFull());
        return true;
    }

    Result<> collectReport()
    {
        for (bool first = true;; first = false) {
            const auto answer = m_pinger.ask(MessageKind::Report);
            if (!answer)
                return broken();
            const auto report = unpacked<ResponderReport>(*answer);
            if (!report || answer->size() != sizeof *report + report->gaps * sizeof(LoggedGap) ||
                report->firstDamage.shape > DamageShape::Garbled ||
                report->firstDamage.shape < DamageShape() ||
                (report->gapsLeft > 0 && (report->gaps == 0 || m_peerGaps.size() > batchLogSize)))
                return failure("The other node's report is malformed.", "Check the path for damage to data.");
            if (first)
                m_report = *report;
            if (report->corrupt > 0 && m_peerCorrupt == 0)
                m_peerDamage = report->firstDamage;
            m_peerCorrupt += report->corrupt;
            for (auto rest = answer->subspan(sizeof *report); const auto gap = unpacked<LoggedGap>(rest);) {
                m_peerGaps.push_back(*gap);
                rest = rest.subspan(sizeof *gap);
            }
            if (report->gapsLeft == 0)
                return {};
        }
    }

    /// What rose on both nodes since the last call.
    Result<PathCounts> countPath()
    {
        if (const auto counted = countLoss(); !counted)
            return failure(counted.error());
        const auto own = m_end.transport.pathCounts();
        const PathCounts totals{own.losses + m_report.path.losses + m_lost,
                                own.congestion + m_report.path.congestion};
        const auto before = std::exchange(m_pathTotals, totals);
        return PathCounts{totals.losses - std::min(totals.losses, before.losses),
                          totals.congestion - std::min(totals.congestion, before.congestion)};
    }

    Result<std::optional<Census>> takeCensus(const PacketCounter& packets)
    {
        const auto before = packets.settled();
        if (!before)
            return std::nullopt;
        const auto answer = m_pinger.ask(MessageKind::Marker);
        if (!answer)
            return broken();
        const auto responders = unpacked<PacketCounts>(*answer);
        const auto after = packets.settled();
        if (!responders || !after)
            return std::nullopt;
        return Census{*before, *responders, *after};
    }

    /// A count that failed is tried again, since this batch's outliers can't wait for the next.
    Result<> countLoss()
    {
        for (int failures = 0; m_packets && failures < 2;) {
            const auto census = takeCensus(*m_packets);
            if (!census)
                return failure(census.error());
            if (const auto lost = m_ledger.enter(*census)) {
                m_lost = (*lost)[End::Near] + (*lost)[End::Far];
                m_send(protocol::Loss{m_request.run, *lost});
                break;
            }
            failures += m_ledger.wantsConfirmation() ? 0 : 1;
        }
        return {};
    }

    const PingPongEnd& m_end;
    const protocol::StartTraffic& m_request;
    std::optional<SentCounter> m_sent;
    const Send& m_send;
    std::optional<PacketCounter> m_packets;
    Pinger m_pinger;
    HostWatch m_host;
    Attributor m_attributor;

    ResponderReport m_report;
    std::vector<LoggedGap> m_peerGaps;
    std::uint64_t m_peerCorrupt = 0;
    Damage m_peerDamage;
    LossLedger m_ledger;
    std::uint64_t m_lost = 0;
    PathCounts m_pathTotals;

    protocol::Latency m_second;
    std::uint64_t m_streamed = 0;
    Clock::time_point m_loadAt;
    LatencyRecorder m_wholeSize;
};

} // namespace

Result<> leadPingPong(const PingPongEnd& end, const protocol::StartTraffic& request,
                      std::optional<SentCounter> sent, const Send& send)
{
    return Leader(end, request, std::move(sent), send).run();
}

} // namespace lt::probe
