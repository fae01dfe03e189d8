#include "diagnosis/speed.h"

#include "base/i18n.h"
#include "diagnosis/limits.h"
#include "link/expected_rate.h"

#include <fmt/format.h>

#include <algorithm>

namespace lt {
namespace {

/// Headers take up to a tenth of a link, and one queue pair doesn't always fill the rest.
constexpr double leastShareOfLink = 0.7;
/// PCIe's own headers take about a fifth.
constexpr double payloadShareOfPcie = 0.8;

/// Up to QDR, InfiniBand's nominal rate includes a line code of 10 bits for 8.
double dataGigabits(const LinkRate& rate, Fabric fabric)
{
    return rate.gigabitsPerSecond() * (fabric == Fabric::InfiniBand && rate.laneMbps <= 10'000 ? 0.8 : 1);
}

std::string gigabitsText(std::uint64_t kilobits)
{
    const double gigabits = 1e-6 * static_cast<double>(kilobits);
    return gigabits >= 100 ? fmt::format("{:.0f}", gigabits) : fmt::format("{:.3g}", gigabits);
}

Bandwidth medianOf(std::span<const Bandwidth> seconds)
{
    std::vector sorted(seconds.begin(), seconds.end());
    Bandwidth median = seconds.back();
    for (const auto way : {&Bandwidth::sentKbps, &Bandwidth::receivedKbps}) {
        std::ranges::sort(sorted, {}, way);
        median.*way = sorted[sorted.size() / 2].*way;
    }
    return median;
}

/// Even its best second must fall short, since a host's stall can spoil any one.
bool fallsShort(const LinkDescription& link, std::span<const Bandwidth> seconds)
{
    constexpr std::size_t fewestSeconds = 3;
    if (!link.link.rate || seconds.size() < fewestSeconds)
        return false;
    double most = dataGigabits(*link.link.rate, link.fabric);
    if (link.pcie)
        most = std::min(most, payloadShareOfPcie * link.pcie->gigabitsPerSecond());
    if (const int peers = seconds.back().peerLinkMbps; peers > 0)
        most = std::min(most, 1e-3 * peers);
    return std::ranges::all_of(seconds, [&](const Bandwidth& second) {
        return 1e-6 * static_cast<double>(std::min(second.sentKbps, second.receivedKbps)) <
               leastShareOfLink * most;
    });
}

void addSentence(std::string& text, const std::string& sentence)
{
    text.append(text.empty() || sentence.empty() ? "" : " ").append(sentence);
}

} // namespace

Speed pcieSpeedOf(const LinkDescription& link)
{
    if (!link.pcie)
        return {};
    const auto full = fullRate(link);
    const auto needed = full ? std::optional(dataGigabits(*full, link.fabric)) : std::nullopt;
    Speed speed{.evidence = pcieText(*link.pcie, needed)};
    if (needed) {
        speed.advice = adviceOn(*link.pcie, limitOf(*link.pcie, *needed));
        speed.bottleneck = speed.advice.empty() ? Bottleneck::None : Bottleneck::Pcie;
    }
    return speed;
}

Speed speedOf(const LinkDescription& link, std::span<const Bandwidth> seconds)
{
    const auto& rate = link.link.rate;
    const auto full = fullRate(link);
    const Speed pcie = pcieSpeedOf(link);
    Speed speed;
    if (rate && full && !rate->atLeast(*full)) {
        speed = {Bottleneck::Link,
                 i18n("The link runs at %1 instead of %2.", rateText(*rate, link.fabric),
                      rateText(*full, link.fabric)),
                 i18n("Start a case to find the part that holds it back.")};
        if (link.fabric == Fabric::InfiniBand && mayBeHalfByDesign(*rate, *full))
            addSentence(speed.evidence,
                        i18n("That is right only for an adapter or a cable made for half the rate."));
        if (!link.rateLimitedAt.empty())
            speed.advice = i18n(
                "One end is set to run below the full rate: check the width and speed that it has enabled.");
        addSentence(speed.advice, pcie.advice);
    } else if (rate) {
        speed.evidence = link.expectedRate
                             ? i18n("The link runs at its full rate, %1.", rateText(*rate, link.fabric))
                             : i18n("The link runs at %1. Whether both ends could do more is unknown.",
                                    rateText(*rate, link.fabric));
        if (pcie.bottleneck == Bottleneck::Pcie) {
            speed.bottleneck = Bottleneck::Pcie;
            speed.advice = pcie.advice;
        } else if (fallsShort(link, seconds)) {
            speed.bottleneck = Bottleneck::Elsewhere;
            speed.advice =
                i18n("Measure again with an idle peer on the same switch. If it stays slow, look at both "
                     "nodes' PCIe slots, their IOMMU and ACS settings, and other traffic on the path.");
        } else if (link.expectedRate && (pcie.bottleneck == Bottleneck::None || !seconds.empty())) {
            speed.bottleneck = Bottleneck::None;
        }
    }
    addSentence(speed.evidence, pcie.evidence);
    if (!seconds.empty()) {
        speed.measured = medianOf(seconds);
        addSentence(speed.evidence,
                    i18n("Under full load it carried %1 Gb/s from the node, and %2 Gb/s to it.",
                         gigabitsText(speed.measured->sentKbps), gigabitsText(speed.measured->receivedKbps)));
    }
    if (speed.bottleneck == Bottleneck::Elsewhere)
        addSentence(speed.evidence, i18n("That is far less than the link and its PCIe allow."));
    return speed;
}

} // namespace lt
