// Times, attribution and damage in words.

#include "base/text.h"
#include "link/latency.h"

#include "base/i18n.h"

#include <algorithm>

namespace lt {
namespace {

bool isStall(OutlierCause cause)
{
    return cause == OutlierCause::Host || cause == OutlierCause::PeerHost;
}

/// "54 of 57 outliers were stalls on node02, about every 10 ms".
std::string commonestClause(const Attribution& attribution, OutlierCause cause, const std::string& host,
                            const std::string& peer)
{
    const auto count = attribution.outliers[cause];
    const std::string all = i18np("%1 outlier", "%1 outliers", attribution.total());
    if (cause == OutlierCause::PathLoss)
        // TRANSLATORS: %2 is "57 outliers", here and in the like clauses.
        return i18np("%1 of %2 was loss on the path", "%1 of %2 were loss on the path", count, all);
    if (cause == OutlierCause::Congestion)
        return i18np("%1 of %2 was congestion", "%1 of %2 were congestion", count, all);
    if (cause == OutlierCause::Unexplained)
        return i18np("%1 of %2 was unexplained", "%1 of %2 were unexplained", count, all);

    const bool here = cause == OutlierCause::Host;
    std::string clause =
        i18np("%1 of %2 was a stall on %3", "%1 of %2 were stalls on %3", count, all, here ? host : peer);
    if (const auto period = (here ? attribution.host : attribution.peer).period)
        // TRANSLATORS: %1 is a clause about stalls, %2 a time.
        clause = i18n("%1, about every %2", clause, latencyText(*period));
    // Where it takes both nodes to make up most of the outliers, name both.
    if (const auto others = attribution.stalls() - count; others > attribution.total() / 10)
        // TRANSLATORS: as in "30 of 57 outliers were stalls on node02, and 20 on node01".
        clause = i18n("%1, and %2 on %3", clause, groupedDigits(others), here ? peer : host);
    return clause;
}

std::string headlineOf(const Attribution& attribution, OutlierCause commonest, const std::string& clause,
                       bool judgingLink)
{
    const auto lost = attribution.outliers[OutlierCause::PathLoss];
    if (lost > 0 && (isStall(commonest) || commonest == OutlierCause::Unexplained))
        // TRANSLATORS: %2 is a clause like "54 of 57 outliers were stalls on node02".
        return i18np("%2, but %1 was loss on the path.", "%2, but %1 were loss on the path.", lost, clause);
    if (commonest == OutlierCause::Unexplained)
        return i18n("%1: neither node stalled, and no counter rose.", clause);
    if (judgingLink && commonest == OutlierCause::PathLoss)
        return i18n("%1; packets were sent again while neither node stalled.", clause);
    if (judgingLink && commonest == OutlierCause::Congestion)
        return i18n("%1; that is no fault of a part.", clause);
    if (judgingLink && attribution.total() - attribution.stalls() <= attribution.total() / 10)
        return i18n("%1; the link is not the cause.", clause);
    return i18nc("a clause as a sentence", "%1.", clause);
}

void addAdvice(Explanation& words, std::string advice)
{
    if (std::find(words.advice.begin(), words.advice.end(), advice) == words.advice.end())
        words.advice.push_back(std::move(advice));
}

std::string stallEvidenceText(std::uint64_t stalls, const StallEvidence& seen, const std::string& node)
{
    const std::string longest = latencyText(seen.longest);
    const std::string stalled = seen.period
                                    ? i18np("%2 stalled %1 time, for up to %3, about every %4.",
                                            "%2 stalled %1 times, for up to %3, about every %4.", stalls,
                                            node, longest, latencyText(*seen.period))
                                    : i18np("%2 stalled %1 time, for up to %3.",
                                            "%2 stalled %1 times, for up to %3.", stalls, node, longest);
    std::vector<std::string> counted;
    if (seen.suspensions > 0)
        counted.push_back(i18np("%1 suspension", "%1 suspensions", seen.suspensions));
    if (seen.throttlings > 0)
        counted.push_back(i18np("%1 exhausted CPU quota", "%1 exhausted CPU quotas", seen.throttlings));
    if (seen.preemptions > 0)
        counted.push_back(i18np("%1 preemption", "%1 preemptions", seen.preemptions));
    if (seen.pageFaults > 0)
        counted.push_back(i18np("%1 page fault", "%1 page faults", seen.pageFaults));
    if (seen.interrupts > 0)
        counted.push_back(i18np("%1 interrupt", "%1 interrupts", seen.interrupts));
    return stalled + " " +
           (counted.empty() ? i18n("Its kernel counted nothing that explains it.")
                            : i18n("In those seconds the probe met %1.", listText(counted)));
}

void explainStalls(Explanation& words, std::uint64_t stalls, const StallEvidence& seen,
                   const std::string& node)
{
    words.evidence.push_back(stallEvidenceText(stalls, seen, node));

    // A count far below the stalls can't account for them.
    const auto matters = [&](std::uint64_t count) { return count > 0 && count >= stalls / 4; };
    const auto before = words.advice.size();
    if (seen.suspensions > 0)
        addAdvice(words,
                  i18n("Find what stops and continues processes on %1: a batch system or a debugger.", node));
    if (seen.throttlings > 0)
        addAdvice(words, i18n("Raise or lift the CPU quota on %1 (the cgroup's cpu.max).", node));
    if (matters(seen.preemptions))
        addAdvice(words, i18n("Find what else runs on %1 (top, perf sched), and keep it off the job's cores.",
                              node));
    if (matters(seen.pageFaults))
        addAdvice(
            words,
            i18n("Check %1 for swapping and for automatic NUMA balancing (kernel.numa_balancing).", node));
    if (words.advice.size() == before) {
        if (matters(seen.interrupts))
            addAdvice(words,
                      i18n("Move interrupts off the job's cores on %1 (irqaffinity, nohz_full).", node));
        addAdvice(words, i18n("Run rtla osnoise or hwlatdetect on %1: firmware (SMIs) and hypervisors take "
                              "time that the kernel doesn't see.",
                              node));
    }
    if (seen.period)
        addAdvice(words, i18n("Look on %1 for a timer or a monitoring agent that runs every %2.", node,
                              latencyText(*seen.period)));
}

std::uint64_t magnitudeOf(std::int64_t number)
{
    return number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
}

std::string shapeText(const Damage& damage)
{
    const auto amount = magnitudeOf(damage.amount);
    switch (damage.shape) {
    case DamageShape::FlippedBits:
        return i18np("%1 flipped bit", "%1 flipped bits", amount);
    case DamageShape::Zeroed:
        return i18np("%1 byte zeroed", "%1 bytes zeroed", amount);
    case DamageShape::Stale:
        return i18np("stale data, %1 message old", "stale data, %1 messages old", amount);
    case DamageShape::Shifted:
        return shiftText(damage.amount);
    case DamageShape::Garbled:
        break;
    }
    return i18np("%1 byte garbled", "%1 bytes garbled", amount);
}

/// `value` in units of a power of ten, with no zeros at the end of its fraction.
std::string inUnitsOf(std::uint64_t unit, std::uint64_t value)
{
    if (value % unit == 0)
        return std::to_string(value / unit);
    std::string fraction = std::to_string(unit + value % unit).substr(1);
    fraction.erase(fraction.find_last_not_of('0') + 1);
    return i18nc("a decimal fraction", "%1.%2", value / unit, fraction);
}

} // namespace

std::string latencyText(Nanoseconds time)
{
    constexpr std::uint64_t microsecond = 1000;
    constexpr std::uint64_t millisecond = 1000 * microsecond;
    constexpr std::uint64_t second = 1000 * millisecond;
    // Three digits, by whole numbers: printf's decimal point would follow the locale and not the language.
    const auto exact = static_cast<std::uint64_t>(std::max(time, Nanoseconds()).count());
    std::uint64_t step = 1;
    while (exact / step >= 1000 && step < second)
        step *= 10;
    const std::uint64_t rounded = (exact + step / 2) / step * step;
    if (rounded < millisecond)
        return i18n("%1 µs", inUnitsOf(microsecond, rounded));
    return rounded < second ? i18n("%1 ms", inUnitsOf(millisecond, rounded))
                            : i18n("%1 s", inUnitsOf(second, rounded));
}

std::string shiftText(std::int64_t bytes)
{
    return bytes < 0 ? i18np("shifted by %1 byte towards the start", "shifted by %1 bytes towards the start",
                             magnitudeOf(bytes))
                     : i18np("shifted by %1 byte", "shifted by %1 bytes", bytes);
}

std::string causeText(OutlierCause cause, const std::string& host, const std::string& peer)
{
    switch (cause) {
    case OutlierCause::Host:
        return i18n("a stall on %1", host);
    case OutlierCause::PeerHost:
        return i18n("a stall on %1", peer);
    case OutlierCause::PathLoss:
        return i18n("loss on the path");
    case OutlierCause::Congestion:
        return i18n("congestion");
    case OutlierCause::Unexplained:
        break;
    }
    return i18n("unexplained");
}

Explanation explain(const Attribution& attribution, const std::string& host, const std::string& peer,
                    bool judgingLink)
{
    const auto& counts = attribution.outliers;
    if (attribution.total() == 0)
        return {i18n("There were no outliers.")};

    auto causes = valuesOf<OutlierCause>();
    std::rotate(causes.begin(), causes.begin() + 1, causes.end()); // in a tie, any cause beats none
    std::stable_sort(causes.begin(), causes.end(), [&](auto a, auto b) { return counts[a] > counts[b]; });
    const auto commonest = causes.front();
    Explanation words{
        headlineOf(attribution, commonest, commonestClause(attribution, commonest, host, peer), judgingLink)};
    for (const auto cause : causes) {
        if (counts[cause] == 0)
            break;
        if (cause == OutlierCause::Host) {
            explainStalls(words, counts[cause], attribution.host, host);
        } else if (cause == OutlierCause::PeerHost) {
            explainStalls(words, counts[cause], attribution.peer, peer);
        } else if (cause == OutlierCause::PathLoss) {
            words.evidence.push_back(
                i18np("%1 outlier came with retransmissions, while neither node stalled.",
                      "%1 outliers came with retransmissions, while neither node stalled.", counts[cause]));
            addAdvice(
                words,
                i18n("Diagnose the links of both nodes: the packets were lost somewhere between them."));
        } else if (cause == OutlierCause::Congestion) {
            words.evidence.push_back(i18np(
                "%1 outlier came while a port waited to send, and neither node stalled.",
                "%1 outliers came while a port waited to send, and neither node stalled.", counts[cause]));
            addAdvice(words, i18n("Measure again while the fabric is quiet, and check its routing."));
        } else {
            words.evidence.push_back(
                i18np("%1 outlier had no cause that either probe could see.",
                      "%1 outliers had no cause that either probe could see.", counts[cause]) +
                " " + i18n("Delays in an adapter, its PCIe slot or a switch look alike."));
        }
    }
    return words;
}

std::string damageText(const Damage& damage, const std::string& host, const std::string& peer)
{
    // TRANSLATORS: %3 is a node, %5 a phrase like "2 flipped bits".
    return i18np("Message %2 (%1 byte) reached %3 wrong from offset %4: %5.",
                 "Message %2 (%1 bytes) reached %3 wrong from offset %4: %5.", damage.messageBytes,
                 groupedDigits(damage.sequence), damage.atPeer ? peer : host, groupedDigits(damage.offset),
                 shapeText(damage));
}

} // namespace lt
