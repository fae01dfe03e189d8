#pragma once

#include "base/clock.h"
#include "base/result.h"
#include "link/latency.h"

namespace lt {

enum class SweepTransport { Verbs, Tcp };
constexpr auto namesOf(SweepTransport)
{
    return names("verbs", "tcp");
}

/// Which of the nodes' jobs may feel the traffic without a question.
enum class JobsAgreed { None, Present, All };

/// A ping-pong at each of several message sizes.
struct SweepRequest {
    std::optional<SweepTransport> transport; ///< With none, verbs where both nodes have it, else TCP.
    std::string peerAddress;                 ///< An IP address of the peer. If given, it is always used.
    std::string
        device; ///< The host's port under test: an RDMA device or an interface. Empty for the likeliest.
    int port = 1;
    std::vector<std::uint32_t> sizes{0, 8, 64, 256, 1024, 4096, 8192, 65536};
    /// Round trips or time for each size. With neither, each gets a second.
    std::optional<std::uint64_t> iterations;
    std::optional<Seconds> seconds;
    /// A round trip over the lowest is an outlier.
    std::vector<Nanoseconds> thresholds{std::chrono::microseconds(100), std::chrono::milliseconds(1)};
    JobsAgreed jobsAgreed = JobsAgreed::None;
    TrafficClass trafficClass;
};

/// What is wrong with a request, as bad input.
Result<> checkSweep(const SweepRequest& request);

/// One message size. Percentiles are within 1%; the rest is exact.
struct SweepRow {
    std::uint32_t bytes = 0;
    LatencySummary latency;
    Nanoseconds p99{};
    Nanoseconds p9999{};
    std::vector<HistogramBin> histogram; ///< Eight bins to each doubling, ascending, without the empty ones.
};

struct SweepOutlier {
    Milliseconds at{}; ///< Since the first message of the sweep.
    std::uint32_t bytes = 0;
    Nanoseconds roundTrip{};
    OutlierCause cause = OutlierCause::Unexplained;
};

/// Up to a second of one size, for a plot over time.
struct SweepSecond {
    Milliseconds at{}; ///< Its end, since the first message of the sweep.
    std::uint32_t bytes = 0;
    LatencySummary latency;
};

inline constexpr std::size_t sweepOutliersKept = 1000;

/// All times are whole round trips.
struct SweepResult {
    std::string host;
    std::string peer;
    SweepTransport transport = SweepTransport::Verbs;
    std::string path; ///< "node01 mlx5_0 port 1 to node02 mlx5_0 port 1"; empty until it is known.
    /// False where the messages didn't cross the port under test, and so say nothing about its link.
    bool onTestedPort = true;
    std::vector<SweepRow> rows;         ///< The finished sizes, in the order asked for.
    std::vector<SweepOutlier> outliers; ///< The worst ones, worst first.
    std::vector<SweepSecond> seconds;
    std::vector<std::string> warnings; ///< Whole sentences.

    /// All rows as one: for the attribution, the counts over the thresholds and the damage.
    LatencySummary overall() const;
    /// The histograms of all rows as one.
    std::vector<HistogramBin> histogram() const;
};

} // namespace lt
