#include "base/clock.h"

#include "base/i18n.h"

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
    const long seconds = duration.count();
    const long minutes = seconds / 60;
    if (seconds < 60)
        return i18n("%1 s", seconds);
    if (minutes < 60)
        return seconds % 60 == 0 ? i18n("%1 min", minutes) : i18n("%1 min %2 s", minutes, seconds % 60);
    return minutes % 60 == 0 ? i18n("%1 h", minutes / 60) : i18n("%1 h %2 min", minutes / 60, minutes % 60);
}

} // namespace lt
