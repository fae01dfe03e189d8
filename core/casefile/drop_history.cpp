#include "casefile/drop_history.h"

#include "base/i18n.h"

#include <algorithm>
#include <cmath>

namespace lt {
namespace {

using Source = DropAccount::Source;

std::string countText(const DropAccount& account, const std::string& nearEnd, const std::string& farEnd)
{
    const std::string time = hoursText(account.hours.value_or(0));
    if (account.source == Source::Ticket)
        return i18np("The ticket reports %1 drop in %2.", "The ticket reports %1 drops in %2.", account.drops,
                     time);
    if (account.source == Source::KernelLog)
        return i18np("The kernel log of %3 shows %1 drop in %2.",
                     "The kernel log of %3 shows %1 drops in %2.", account.drops, time, nearEnd);
    const std::string& end = account.source == Source::NearCounter ? nearEnd : farEnd;
    if (!account.hours)
        return i18np("%2 has counted %1 drop since an unknown time.",
                     "%2 has counted %1 drops since an unknown time.", account.drops, end);
    return i18np("%3 has counted %1 drop in %2.", "%3 has counted %1 drops in %2.", account.drops, time, end);
}

} // namespace

DropCount DropAccount::unexplained() const
{
    constexpr double hoursWhereUnknown = 7 * 24;
    return {std::max(hours.value_or(hoursWhereUnknown), 1.0),
            drops - std::min(drops, byReboots + byOwnSteps)};
}

std::optional<DropAccount> worstAccount(const DropHistory& history)
{
    // A switch also counts what happened before the node's last start. Days of quiet since make that old.
    const bool quietForDays = std::ranges::any_of(history, [](const DropAccount& each) {
        return each.source == Source::NearCounter && each.hours >= 72 && each.drops <= each.byReboots;
    });
    const auto weight = [](const DropAccount& account) {
        const DropCount count = account.unexplained();
        return std::pair(count.repeated(), static_cast<double>(count.drops) / (count.hours + 12));
    };
    std::optional<DropAccount> worst;
    for (const DropAccount& account : history) {
        // A single drop in a counter is most likely somebody's hand.
        const bool counts =
            account.source == Source::Ticket ? account.drops > 0 : account.unexplained().repeated();
        const bool isOld =
            account.source == Source::FarCounter && quietForDays && account.hours.value_or(72) >= 72;
        if (counts && !isOld && (!worst || weight(account) > weight(*worst)))
            worst = account;
    }
    return worst;
}

std::string accountText(const DropAccount& account, const std::string& nearEnd, const std::string& farEnd)
{
    std::string text = countText(account, nearEnd, farEnd);
    if (account.byReboots > 0)
        text += " " + i18n("Starts of the node explain %1.", account.byReboots);
    if (account.byOwnSteps > 0)
        text += " " + i18n("The steps of earlier cases explain %1.", account.byOwnSteps);
    return account.lastReason.empty() ? text : text + " " + account.lastReason;
}

std::string hoursText(double hours)
{
    if (hours < 0.95)
        return durationText(std::chrono::minutes(std::max(1L, std::lround(hours * 60))));
    return hours < 71.5 ? i18n("%1 h", std::lround(hours))
                        : i18np("%1 day", "%1 days", std::lround(hours / 24));
}

} // namespace lt
