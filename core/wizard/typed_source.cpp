#include "wizard/typed_source.h"

#include "base/i18n.h"
#include "base/numbers.h"
#include "base/text.h"
#include "wizard/handling.h"
#include "wizard/steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <ctime>

namespace lt {
namespace {

std::tm localTimeOf(Instant at)
{
    const std::time_t seconds = std::chrono::floor<Seconds>(at).time_since_epoch().count();
    std::tm local{};
    ::localtime_r(&seconds, &local);
    return local;
}

std::string clockText(Instant at)
{
    const std::tm local = localTimeOf(at);
    return fmt::format("{:02}:{:02}:{:02}", local.tm_hour, local.tm_min, local.tm_sec);
}

/// Takes "at 14:32" or "at 14:32:05" off the end, and gives the time since midnight.
std::optional<Seconds> takeTimeOfDay(std::string_view& text)
{
    const auto at = text.rfind("at ");
    if (at == 0 || at == std::string_view::npos)
        return std::nullopt;
    const std::string clock(trimmed(text.substr(at + 3)));
    unsigned hour = 0;
    unsigned minute = 0;
    unsigned second = 0;
    int length = 0;
    std::sscanf(clock.c_str(), "%2u:%2u%n:%2u%n", &hour, &minute, &length, &second, &length);
    if (length == 0 || length != std::ssize(clock) || hour > 23 || minute > 59 || second > 59)
        return std::nullopt;
    text = trimmed(text.substr(0, at));
    return Seconds((hour * 60 + minute) * 60 + second);
}

Result<Instant> timeOfReading(Seconds timeOfDay, Instant earliest, Instant now)
{
    // Watches differ by this much, and a time without seconds is up to this much early.
    constexpr Seconds leeway{60};
    constexpr Seconds day = std::chrono::days(1);
    const std::tm local = localTimeOf(now);
    const Seconds nowOfDay((local.tm_hour * 60 + local.tm_min) * 60 + local.tm_sec);
    const Seconds ago = (nowOfDay + leeway - timeOfDay + day) % day - leeway;
    if (ago > day / 2)
        return badInput(i18n("That time is still to come: it is %1 here.", clockText(now)),
                        i18n("Give it by this computer's clock, or leave it out for now."));
    const Instant at = std::chrono::floor<Seconds>(now) - ago;
    if (at < earliest - leeway)
        return badInput(i18n("That time is before the last reading or swap, at %1.", clockText(earliest)),
                        i18n("Read the counters again."));
    return std::clamp(at, std::min(earliest, now), now);
}

std::optional<std::uint64_t> countIn(std::string_view text)
{
    std::string digits(trimmed(text));
    // Only as thousands: "1,5" is no count.
    for (std::size_t at = digits.size(); at > 4 && digits[at - 4] == ','; at -= 4)
        digits.erase(at - 4, 1);
    return numberIn<std::uint64_t>(digits);
}

Result<Readings> countersIn(std::string_view text, Fabric fabric)
{
    if (text.find_first_not_of("0123456789,+ ") != std::string_view::npos) {
        const formats::Output output = formats::parse(text);
        const auto samePort = [&](const formats::PortReport& each) {
            return each.endpoint == output.ports.front().endpoint;
        };
        Readings counters = formats::evidenceIn(formats::onePort(output));
        std::erase_if(counters,
                      [](const auto& each) { return !isPhysical(each.first) || !each.second.value; });
        if (counters.empty() || !std::all_of(output.ports.begin(), output.ports.end(), samePort))
            return badInput(i18n("That is neither a whole number nor one port's error counters."),
                            i18n("Type the count, or paste the output for this port alone."));
        return counters;
    }
    constexpr std::uint64_t fullCounter = 65'535;
    constexpr std::uint64_t largestTerm = 1'000'000'000'000'000;
    std::uint64_t sum = 0;
    for (std::size_t from = 0; from <= text.size();) {
        const auto term = text.substr(from, text.find('+', from) - from);
        from += term.size() + 1;
        const auto count = countIn(term);
        if (!count || *count > largestTerm || sum > largestTerm)
            return badInput(i18n("That is not a whole number."), i18n("Type one count, or a sum as 12+0+3."));
        sum += *count;
    }
    // perfquery's counters stick there, and a sum that holds a stuck one would pass for a quiet link.
    if (fabric == Fabric::InfiniBand && sum >= fullCounter)
        return Readings{{std::string(counter::statedErrors), {fullCounter, 16}}};
    return Readings{{std::string(counter::statedErrors), {sum}}};
}

} // namespace

bool isTyped(const CaseRecord& record, End end)
{
    const bool byPhone = record.opening.byPhone;
    if (end == End::Near)
        return byPhone;
    if (record.confirmed(step_id::switchCounters) == false)
        return false;
    if (byPhone)
        return record.current->fabric != Fabric::Myrinet; // its loopback test covers both directions
    // Nothing is asked after the verdict, nor for ever of a script that can't answer.
    constexpr int mostUnreadable = 3;
    const auto unreadable = [](const Timed<Finding>& each) { return each.value.id == unreadableCountId; };
    return record.current->fabric == Fabric::Ethernet && !record.current->can(Measure::FarCounters) &&
           record.confirmed(step_id::backToBack) != true && !record.verdict &&
           std::ranges::count_if(record.findings, unreadable) < mostUnreadable;
}

Result<Observation> observationIn(std::string_view text, End end, const CaseRecord& record, Instant now)
{
    text = trimmed(text);
    const auto timeOfDay = takeTimeOfDay(text);
    const StepRecord* handling = lastHandling(record);
    Instant earliest = handling ? handling->askedAt : Instant();
    if (!record.trials.empty())
        earliest = std::max(earliest, record.openTrial() ? Instant() : record.trials.back().until);
    if (const auto& last = record.lastStated[end])
        earliest = last->at;
    const auto takenAt = timeOfDay ? timeOfReading(*timeOfDay, earliest, now) : now;
    if (!takenAt)
        return failure(takenAt.error());
    return countersIn(text, record.original->fabric).map([&](Readings counters) {
        return Observation{end, "", std::move(counters), *takenAt, Basis::Stated};
    });
}

} // namespace lt
