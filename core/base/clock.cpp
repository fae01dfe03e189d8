#include "base/clock.h"

#include <array>
#include <ctime>

namespace lt {
namespace {

Milliseconds sinceBoot()
{
    timespec now{};
    clock_gettime(CLOCK_BOOTTIME, &now);
    return Seconds(now.tv_sec) +
           std::chrono::duration_cast<Milliseconds>(std::chrono::nanoseconds(now.tv_nsec));
}

} // namespace

Instant steadyNow()
{
    static const Instant boot =
        std::chrono::floor<Milliseconds>(std::chrono::system_clock::now()) - sinceBoot();
    return boot + sinceBoot();
}

std::string utcText(Instant at, const char* pattern)
{
    const std::time_t seconds = std::chrono::floor<Seconds>(at).time_since_epoch().count();
    std::tm parts{};
    gmtime_r(&seconds, &parts);
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), pattern, &parts)};
}

std::string durationText(Seconds duration)
{
    const auto join = [](long large, const char* largeUnit, long small, const char* smallUnit) {
        const std::string head = std::to_string(large) + largeUnit;
        return small == 0 ? head : head + " " + std::to_string(small) + smallUnit;
    };
    const long seconds = duration.count();
    if (seconds < 60)
        return std::to_string(seconds) + " s";
    if (seconds < 3600)
        return join(seconds / 60, " min", seconds % 60, " s");
    return join(seconds / 3600, " h", seconds % 3600 / 60, " min");
}

} // namespace lt
