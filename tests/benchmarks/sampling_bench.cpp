// How often the probe can read both ends of a link, against perfquery in a loop, and what it costs the
// node at its default rate. docs/benchmarks.md has the method.

#include "judge.h"
#include "labs/ibsim_lab.h"
#include "protocol/codec.h"

#include <algorithm>
#include <ctime>
#include <stdexcept>

namespace lt::test {
namespace {

using BenchClock = std::chrono::steady_clock;

/// Calls `readOne` for that long, and returns how many of its calls a second were true.
double ratePerSecond(Seconds length, const std::function<bool()>& readOne)
{
    const auto start = BenchClock::now();
    int count = 0;
    while (BenchClock::now() < start + length)
        count += readOne() ? 1 : 0;
    return count / std::chrono::duration<double>(BenchClock::now() - start).count();
}

std::string lineFrom(Process& process)
{
    auto line = process.readLine();
    if (!line)
        throw std::runtime_error("the node's output ended: " + process.errors());
    return std::move(*line);
}

/// The probe on node02, watching its port, through OpenSSH's client.
class WatchingProbe {
public:
    WatchingProbe(const IbsimLab& lab, const std::string& options)
        : m_ssh(
              {"ssh", "-F", lab.sshConfig(), "node02",
               "echo $$; exec '" LINKTRIAGE_BIN_DIR "/linktriage-probe' --heartbeat-seconds 60 " + options}),
          m_pid(std::stoi(lineFrom(m_ssh)))
    {
        m_ssh.write(protocol::encode(protocol::Watch{.id = 1, .port = {{"ibsim0", 1}}}));
        ratePerSecond(Seconds(1), [this] { return readBothEnds(); });
    }

    /// Whether the next message is a sample with counters from both ends.
    bool readBothEnds()
    {
        const auto reply = protocol::decodeReply(lineFrom(m_ssh));
        const auto* sample = reply && *reply ? std::get_if<protocol::Sample>(&**reply) : nullptr;
        const auto wasRead = [](const protocol::EndReadings& end) {
            const auto errors = end.readings.find("symbol_error");
            return errors != end.readings.end() && errors->second.value;
        };
        return sample && sample->farEnd && wasRead(sample->nearEnd) && wasRead(*sample->farEnd);
    }

    /// The lab's nodes are processes of this machine.
    double cpuSeconds() const
    {
        clockid_t clock{};
        timespec used{};
        if (::clock_getcpuclockid(m_pid, &clock) != 0 || ::clock_gettime(clock, &used) != 0)
            throw std::runtime_error("can't read the probe's CPU time");
        return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
    }

    void finish()
    {
        m_ssh.closeInput();
        m_ssh.wait();
    }

private:
    Process m_ssh;
    int m_pid;
};

constexpr Seconds roundLength(3);

double probeRate(const IbsimLab& lab)
{
    WatchingProbe probe(lab, "--sample-ms 0");
    const double rate = ratePerSecond(roundLength, [&] { return probe.readBothEnds(); });
    probe.finish();
    return rate;
}

// The loop runs on the node with the addresses known, which is the best that a script can do.
double perfqueryRate(const IbsimLab& lab)
{
    Process shell({"ssh", "-F", lab.sshConfig(), "node02", R"(
        lid() { smpquery -D portinfo "$@" | sed -n 's/^Lid:\.*//p'; }
        near=$(lid 0 1) far=$(lid 0,1 0)
        until read -t 0; do perfquery "$near" 1 && perfquery "$far" 2 && echo both || exit; done)"});
    const auto readOne = [&] { return lineFrom(shell) == "both"; };
    ratePerSecond(Seconds(1), readOne);
    const double rate = ratePerSecond(roundLength, readOne);
    shell.closeInput();
    shell.wait();
    return rate;
}

bool benchRate(const IbsimLab& lab)
{
    std::vector<double> ratios;
    for (int round = 1; round <= 5; ++round) {
        const double loop = perfqueryRate(lab);
        const double probe = probeRate(lab);
        fmt::print("Round {}: both ends {:.0f} times a second by the probe, {:.1f} by perfquery\n", round,
                   probe, loop);
        ratios.push_back(probe / loop);
    }
    std::sort(ratios.begin(), ratios.end());
    return judge("Median ratio", ratios[ratios.size() / 2], 50, Bound::AtLeast);
}

bool benchCost(const IbsimLab& lab)
{
    constexpr Seconds length(20);
    WatchingProbe probe(lab, "");
    const double before = probe.cpuSeconds();
    const double rate = ratePerSecond(length, [&] { return probe.readBothEnds(); });
    const double share = (probe.cpuSeconds() - before) / static_cast<double>(length.count());
    probe.finish();
    return judge(fmt::format("Per cent of a core at {:.1f} samples a second", rate), 100 * share, 1);
}

} // namespace
} // namespace lt::test

int main()
{
    try {
        const lt::test::IbsimLab lab;
        const bool oftenEnough = lt::test::benchRate(lab);
        return lt::test::benchCost(lab) && oftenEnough ? 0 : 1;
    } catch (const std::exception& error) {
        fmt::print(stderr, "sampling_bench: {}\n", error.what());
        return 1;
    }
}
