// The probe against qperf and perftest, and the cost of its own bookkeeping. docs/latency.md gives
// the method. Usage: latency_bench [loop|tcp|verbs|bandwidth]...

#include "judge.h"
#include "labs/rxe_lab.h"
#include "labs/veth_lab.h"
#include "latency/sweep.h"
#include "measuring.h"
#include "probe/pinger.h"
#include "support/programs.h"

#include <fmt/format.h>

#include "base/json.h"
#include "pairs.h"
#include <stdexcept>
#include <thread>

namespace lt::test {
namespace {

using Microseconds = std::chrono::duration<double, std::micro>;
using probe::Clock;

constexpr std::uint32_t benchBytes = 64;

/// Has the answer ready at once, so that only the loop's own work is left.
class InstantTransport final : public probe::Transport {
public:
    std::span<std::byte> outgoing() override { return m_buffers.slot(0); }
    probe::Progress send(std::uint32_t tag, std::size_t /*bytes*/) override
    {
        m_tag = tag;
        return probe::Progress::Done;
    }
    probe::Progress continueSending() override { return probe::Progress::Done; }
    probe::Progress receive(probe::Incoming& message) override
    {
        message = {m_tag, {}};
        return probe::Progress::Done;
    }
    void sleep(Nanoseconds /*atMost*/) override {}
    probe::PathCounts pathCounts() const override { return {}; }

private:
    probe::MessageBuffers m_buffers{1, 0};
    std::uint32_t m_tag = 0;
};

bool benchLoop()
{
    // Rounds shorter than a time slice, so that the median is one that nothing interrupted.
    constexpr int messages = 10'000;
    const auto nanosecondsEach = [](const auto& work) { return 1e6 * millisecondsFor(work) / messages; };
    InstantTransport transport;
    probe::Pinger pinger({transport}, SweepRequest().thresholds);
    std::array<std::byte, benchBytes> payload{};
    probe::PayloadCheck payloads;
    std::vector<double> clocks;
    std::vector<double> loops;
    std::vector<double> extras;
    std::vector<double> patterns;
    for (int round = 0; round < 1001; ++round) {
        clocks.push_back(nanosecondsEach([] {
            for (int read = 0; read < 2 * messages; ++read)
                Clock::now();
        }));
        if (!pinger.setUp(0, 0) || !pinger.beginBatch())
            throw std::runtime_error(pinger.problem().text());
        loops.push_back(nanosecondsEach([&] { pinger.ping(messages, Clock::time_point::max()); }));
        if (pinger.recorder().count() != messages)
            throw std::runtime_error("the loop didn't record every message");
        extras.push_back(loops.back() - clocks.back());
        patterns.push_back(nanosecondsEach([&] {
            for (int sequence = 0; sequence < messages; ++sequence) {
                payloads.pattern.fill(payload, sequence);
                payloads.check(payload, sequence, payload.size());
            }
        }));
    }
    fmt::print("The loop takes {:.1f} ns a message, and two clock reads {:.1f} ns.\n"
               "Filling and checking {} bytes, outside the timed span, takes {:.1f} ns.\n",
               medianOf(loops), medianOf(clocks), benchBytes, medianOf(patterns));
    return judge("Bookkeeping beyond two clock reads, in ns", medianOf(extras), 15);
}

LatencySummary sweepOn(const Lab& lab, SweepRequest request)
{
    request.sizes = {benchBytes};
    const auto sweep = startSweep({"node01", "node02", lab.sshConfig(), builtProbe}, request);
    auto status = sweep->poll();
    for (; status.state == SweepStatus::State::Running && !status.question; status = sweep->poll())
        std::this_thread::sleep_for(Milliseconds(200));
    if (status.state != SweepStatus::State::Finished)
        throw std::runtime_error("the sweep failed: " + status.problem.text());
    return sweep->result().rows.at(0).latency;
}

bool benchTcp()
{
    const auto cpus = allowedCpus();
    if (cpus.size() < 2)
        throw std::runtime_error("the comparison with qperf needs two CPUs");
    const VethLab lab(fmt::format("{} {}", cpus[cpus.size() - 2], cpus.back()));
    outputOf(lab.run("node02", "command -v qperf && { qperf >/dev/null 2>&1 & }"));
    const auto ours = [&] {
        return Microseconds(
                   sweepOn(lab, {.transport = SweepTransport::Tcp, .peerAddress = VethLab::peerAddress})
                       .mean())
            .count();
    };
    const auto theirs = [&] {
        // "latency = 5123 ns": the mean of half a round trip.
        const auto text = outputOf(lab.run(
            "node01", fmt::format("qperf {} -t 1 -m {} -uu tcp_lat", VethLab::peerAddress, benchBytes)));
        return 2 * std::stod(lineStarting(text, "latency").at(2)) / 1e3;
    };
    return judge("Mean round trip over veth, as a share of qperf's",
                 medianRatio(12, "qperf", "us", ours, theirs), 0.7);
}

std::string perftestIn(const RxeLab& lab, const std::string& program)
{
    const std::string command = program + " -d rxe0 -x 1 -F";
    outputOf(lab.run("node02",
                     command + " >/dev/null 2>&1 & until ss -Hltn sport 18515 | grep -q .; do kill -0 $! || "
                               "exit; sleep 0.1; done"));
    return outputOf(lab.run("node01", command + " 192.168.77.2"));
}

bool benchBandwidth()
{
    const RxeLab lab;
    const auto ours = [&] {
        const auto checked =
            run({cli, "check", "node01", "--peer", "node02", "-F", lab.sshConfig(), "--bandwidth", "--json"});
        return 1e3 * json::parse(outputOf(checked))["links"].at(0)["speed"]["sent_gbps"].get<double>();
    };
    const auto theirs = [&] {
        // The fourth column is the mean, in units of 2^20 bytes a second.
        return std::stod(lineStarting(perftestIn(lab, "ib_write_bw -s 65536 -n 300"), "65536").at(3)) * 8 *
               (1 << 20) / 1e6;
    };
    return judge("Bandwidth on Soft-RoCE, as a share of ib_write_bw's",
                 medianRatio(12, "ib_write_bw", "Mb/s", ours, theirs), 0.95, Bound::AtLeast);
}

bool benchVerbs()
{
    constexpr int iterations = 400;
    const RxeLab lab;
    const auto ours = [&] {
        return Microseconds(
                   sweepOn(lab, {.transport = SweepTransport::Verbs, .iterations = iterations}).median)
            .count();
    };
    const auto theirs = [&] {
        // The fifth column is t_typical: the median of half a round trip.
        const auto text = perftestIn(lab, fmt::format("ib_send_lat -s {} -n {}", benchBytes, iterations));
        return 2 * std::stod(lineStarting(text, std::to_string(benchBytes)).at(4));
    };
    return judge("Median round trip on Soft-RoCE, as a share of ib_send_lat's",
                 medianRatio(40, "ib_send_lat", "us", ours, theirs), 1.15);
}

} // namespace
} // namespace lt::test

int main(int argc, char** argv)
try {
    using namespace lt::test;
    const std::map<std::string, bool (*)()> parts{
        {"loop", benchLoop}, {"tcp", benchTcp}, {"verbs", benchVerbs}, {"bandwidth", benchBandwidth}};
    std::vector<std::string> chosen(argv + 1, argv + argc);
    if (chosen.empty())
        chosen = {"loop", "tcp", "verbs", "bandwidth"};
    bool met = true;
    for (const auto& name : chosen) {
        if (!parts.contains(name))
            throw std::runtime_error("usage: latency_bench [loop|tcp|verbs|bandwidth]...");
        met = parts.at(name)() && met;
    }
    return met ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "latency_bench: %s\n", error.what());
    return 2;
}
