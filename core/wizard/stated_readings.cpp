#include "wizard/stated_readings.h"

#include "base/numbers.h"
#include "base/text.h"
#include "wizard/steps.h"

#include <algorithm>

namespace lt {
namespace {

/// A count still stands for the seconds that were being tallied while it was typed.
constexpr Seconds slack{3};

} // namespace

bool farEndIsTyped(const CaseRecord& record)
{
    if (record.opening.byPhone)
        return false;
    constexpr int mostUnreadable = 3;
    int unreadable = 0;
    for (const StepRecord& each : record.steps) {
        if (each.step.id != step_id::switchCounters || !each.answer)
            continue;
        if (!each.done() || (!errorCountIn(each.answer->value.text) && ++unreadable == mostUnreadable))
            return false;
    }
    return record.current->fabric == Fabric::Ethernet && !record.current->can(Measure::FarCounters) &&
           record.confirmed(step_id::backToBack) != true;
}

bool statedReadingIsDue(const CaseRecord& record, bool trialCouldEnd)
{
    if (!farEndIsTyped(record))
        return false;
    const Trial* trial = record.openTrial();
    if (!trial)
        return !record.statedFarCount;
    const Instant last = trial->stated.empty() ? trial->start.from : trial->stated.back().until;
    // After a minute, and then ever less often: a loud fault needn't be waited out.
    const auto patience = std::max<Milliseconds>(Seconds(60), 3 * (last - trial->start.from));
    return trial->until - last > (trialCouldEnd ? slack : patience);
}

std::optional<std::uint64_t> errorCountIn(std::string_view text)
{
    std::string digits(trimmed(text));
    // Only as thousands: "1,5" is no count.
    for (std::size_t at = digits.size(); at > 4 && digits[at - 4] == ','; at -= 4)
        digits.erase(at - 4, 1);
    if (const auto count = numberIn<std::uint64_t>(digits))
        return count;

    const formats::Output output = formats::parse(text);
    std::optional<std::uint64_t> sum;
    for (const auto& [name, reading] : output.ports.size() == 1 ? output.ports.front().counters : Readings())
        if (isPhysical(name) && reading.value && !reading.saturated())
            sum = sum.value_or(0) + *reading.value;
    return sum;
}

Second withStatedFarEnd(const Trial& trial, const Timed<Second>& second, bool quietUntilTold)
{
    const auto span = std::find_if(trial.stated.begin(), trial.stated.end(),
                                   [&](const StatedRise& each) { return second.at < each.until; });
    const bool told = span != trial.stated.end();
    const bool justTold = !trial.stated.empty() && second.at < trial.stated.back().until + slack;
    if (told ? !span->rise : !quietUntilTold && !justTold)
        return second.value;

    Second filled = second.value;
    EndSecond& far = filled.ends[End::Far];
    far = {.read = true};
    far.rises[std::string(counter::packetsIn)] = filled.ends[End::Near].rise(counter::packetsIn);
    if (told && takenAsErrored(*span->rise, (span->until - span->from) / Seconds(1),
                               (second.at - span->from) / Seconds(1)))
        far.rises[std::string(counter::statedErrors)] = 1;
    return filled;
}

bool takenAsErrored(std::uint64_t errors, std::int64_t seconds, std::int64_t index)
{
    constexpr std::uint64_t errorsInABurst = 5;
    const auto half = static_cast<std::uint64_t>(std::max<std::int64_t>(1, seconds / 2));
    const auto bursts = std::clamp<std::uint64_t>(errors / errorsInABurst, 1, half);
    const auto second = static_cast<std::uint64_t>(index);
    return errors > 0 && second < half && second * bursts % half < bursts;
}

} // namespace lt
