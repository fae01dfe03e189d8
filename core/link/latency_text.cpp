// Attribution and damage in words.

#include "base/text.h"
#include "link/latency.h"

#include <algorithm>

namespace lt {
namespace {

std::string causePlural(OutlierCause cause, const std::string& host, const std::string& peer)
{
    if (cause == OutlierCause::Host || cause == OutlierCause::PeerHost)
        return "stalls on " + (cause == OutlierCause::Host ? host : peer);
    return causeText(cause, host, peer);
}

std::string linkClause(const Attribution& attribution, OutlierCause commonest)
{
    const auto lost = attribution.outliers[OutlierCause::PathLoss];
    if (commonest == OutlierCause::PathLoss)
        return "; packets were sent again while neither node stalled.";
    if (commonest == OutlierCause::Congestion)
        return "; that is no fault of a part.";
    if (lost > 0)
        return ", but " + groupedDigits(lost) + (lost == 1 ? " was" : " were") + " loss on the path.";
    if (commonest == OutlierCause::Unexplained)
        return ": neither node stalled, and no counter rose.";
    const bool nearlyAll = attribution.total() - attribution.stalls() <= attribution.total() / 10;
    return nearlyAll ? "; the link is not the cause." : ".";
}

void addAdvice(Explanation& words, std::string advice)
{
    if (std::find(words.advice.begin(), words.advice.end(), advice) == words.advice.end())
        words.advice.push_back(std::move(advice));
}

void explainStalls(Explanation& words, std::uint64_t stalls, const StallEvidence& seen,
                   const std::string& node)
{
    if (stalls == 0)
        return;
    std::string line =
        node + " stalled " + countText(stalls, "time") + ", for up to " + latencyText(seen.longest);
    if (seen.period)
        line += ", about every " + latencyText(*seen.period);
    std::vector<std::string> counted;
    for (const auto& [count, noun] : {std::pair{seen.suspensions, "suspension"},
                                      {seen.throttlings, "exhausted CPU quota"},
                                      {seen.preemptions, "preemption"},
                                      {seen.pageFaults, "page fault"},
                                      {seen.interrupts, "interrupt"}})
        if (count > 0)
            counted.push_back(countText(count, noun));
    words.evidence.push_back(line + (counted.empty()
                                         ? ". Its kernel counted nothing that explains it."
                                         : ". In those seconds the probe met " + listText(counted) + "."));

    // A count far below the stalls can't account for them.
    const auto matters = [&](std::uint64_t count) { return count > 0 && count >= stalls / 4; };
    const auto before = words.advice.size();
    if (seen.suspensions > 0)
        addAdvice(words,
                  "Find what stops and continues processes on " + node + ": a batch system or a debugger.");
    if (seen.throttlings > 0)
        addAdvice(words, "Raise or lift the CPU quota on " + node + " (the cgroup's cpu.max).");
    if (matters(seen.preemptions))
        addAdvice(words,
                  "Find what else runs on " + node + " (top, perf sched), and keep it off the job's cores.");
    if (matters(seen.pageFaults))
        addAdvice(words, "Check " + node +
                             " for swapping and for automatic NUMA balancing (kernel.numa_balancing).");
    if (words.advice.size() == before) {
        if (matters(seen.interrupts))
            addAdvice(words, "Move interrupts off the job's cores on " + node + " (irqaffinity, nohz_full).");
        addAdvice(words, "Run rtla osnoise or hwlatdetect on " + node +
                             ": firmware (SMIs) and hypervisors take time that the kernel doesn't see.");
    }
    if (seen.period)
        addAdvice(words, "Look on " + node + " for a timer or a monitoring agent that runs every " +
                             latencyText(*seen.period) + ".");
}

std::string shapeText(const Damage& damage)
{
    const auto amount = damage.amount < 0 ? 0 - static_cast<std::uint64_t>(damage.amount)
                                          : static_cast<std::uint64_t>(damage.amount);
    switch (damage.shape) {
    case DamageShape::FlippedBits:
        return countText(amount, "flipped bit");
    case DamageShape::Zeroed:
        return countText(amount, "byte") + " zeroed";
    case DamageShape::Stale:
        return "stale data, " + countText(amount, "message") + " old";
    case DamageShape::Shifted:
        return "shifted by " + countText(amount, "byte") + (damage.amount < 0 ? " towards the start" : "");
    case DamageShape::Garbled:
        break;
    }
    return countText(amount, "byte") + " garbled";
}

} // namespace

std::string causeText(OutlierCause cause, const std::string& host, const std::string& peer)
{
    switch (cause) {
    case OutlierCause::Host:
        return "a stall on " + host;
    case OutlierCause::PeerHost:
        return "a stall on " + peer;
    case OutlierCause::PathLoss:
        return "loss on the path";
    case OutlierCause::Congestion:
        return "congestion";
    case OutlierCause::Unexplained:
        break;
    }
    return "unexplained";
}

Explanation explain(const Attribution& attribution, const std::string& host, const std::string& peer)
{
    const auto& counts = attribution.outliers;
    if (attribution.total() == 0)
        return {"There were no outliers."};

    auto causes = valuesOf<OutlierCause>();
    std::rotate(causes.begin(), causes.begin() + 1, causes.end()); // in a tie, any cause beats none
    std::stable_sort(causes.begin(), causes.end(), [&](auto a, auto b) { return counts[a] > counts[b]; });
    const auto commonest = causes.front();
    const bool one = counts[commonest] == 1;

    Explanation words;
    words.headline =
        groupedDigits(counts[commonest]) + " of " + countText(attribution.total(), "outlier") +
        (one ? " was " + causeText(commonest, host, peer) : " were " + causePlural(commonest, host, peer));
    if (commonest == OutlierCause::Host || commonest == OutlierCause::PeerHost) {
        const bool here = commonest == OutlierCause::Host;
        if (const auto period = (here ? attribution.host : attribution.peer).period)
            words.headline += ", about every " + latencyText(*period);
        // Where it takes both nodes to make up most of the outliers, name both.
        const auto others = attribution.stalls() - counts[commonest];
        if (others > attribution.total() / 10)
            words.headline += ", and " + groupedDigits(others) + " on " + (here ? peer : host);
    }
    words.headline += linkClause(attribution, commonest);

    for (const auto cause : causes) {
        const auto many = countText(counts[cause], "outlier");
        if (counts[cause] == 0)
            break;
        if (cause == OutlierCause::Host) {
            explainStalls(words, counts[cause], attribution.host, host);
        } else if (cause == OutlierCause::PeerHost) {
            explainStalls(words, counts[cause], attribution.peer, peer);
        } else if (cause == OutlierCause::PathLoss) {
            words.evidence.push_back(many + " came with retransmissions, while neither node stalled.");
            addAdvice(words,
                      "Diagnose the links of both nodes: the packets were lost somewhere between them.");
        } else if (cause == OutlierCause::Congestion) {
            words.evidence.push_back(many + " came while a port waited to send, and neither node stalled.");
            addAdvice(words, "Measure again while the fabric is quiet, and check its routing.");
        } else {
            words.evidence.push_back(many +
                                     " had no cause that either probe could see. Delays in an adapter, "
                                     "its PCIe slot or a switch look alike.");
        }
    }
    return words;
}

std::string damageText(const Damage& damage, const std::string& host, const std::string& peer)
{
    return "Message " + groupedDigits(damage.sequence) + " (" + countText(damage.messageBytes, "byte") +
           ") reached " + (damage.atPeer ? peer : host) + " wrong from offset " +
           groupedDigits(damage.offset) + ": " + shapeText(damage) + ".";
}

} // namespace lt
