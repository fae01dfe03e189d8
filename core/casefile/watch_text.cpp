#include "casefile/watch_text.h"

#include "base/i18n.h"
#include "casefile/naming.h"

namespace lt {

std::string watchResultText(const Trial& watch)
{
    const auto drops = watch.watch.drops();
    const std::string time =
        hoursText(std::chrono::duration<double, std::ratio<3600>>(watch.until - watch.start.from).count());
    if (watch.watch.isExact())
        return drops == 0
                   ? i18n("no drop in %1", time)
                   : i18np("the link dropped %1 time in %2", "the link dropped %1 times in %2", drops, time);
    if (drops > 0)
        return i18np("the link dropped at least %1 time in %2", "the link dropped at least %1 times in %2",
                     drops, time);
    if (watch.seconds == 0)
        return i18n("the drops in %1 are unknown", time);
    return i18n("no drop in the %1 that could be read, of %2", hoursText(watch.seconds / 3600.0), time);
}

std::string watchStateText(const CaseRecord& record)
{
    const Trial& trial = *record.openWatch();
    const Watch& watch = trial.watch;
    std::string text = watch.until ? i18n("On watch until %1 UTC.", utcText(*watch.until, "%Y-%m-%d %H:%M"))
                                   : i18n("The link needs hands.");
    if (watch.away.empty())
        return text;
    text += " " + i18n("Since it was left: %1.", watchResultText(trial));
    return watch.away.back().doubt.empty() ? text : text + " " + watch.away.back().doubt;
}

std::vector<std::string> historyText(const CaseRecord& record)
{
    std::vector<std::string> sentences;
    sentences.reserve(record.history.size());
    for (const DropAccount& account : record.history)
        sentences.push_back(accountText(account, endText(record, End::Near), endText(record, End::Far)));
    return sentences;
}

} // namespace lt
