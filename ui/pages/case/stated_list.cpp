#include "pages/case/stated_list.h"

#include "base/i18n.h"
#include "casefile/naming.h"
#include "pages/controls.h"
#include "plots/shown_text.h"

namespace lt {

StatedList::StatedList()
{
    setObjectName("statedList");
    setAccessibleName(tr("The readings so far"));
    setPlaceholderText(tr("Errors are counted from one reading to the next, and listed here."));
    setReadOnly(true);
    setTabChangesFocus(true);
}

void StatedList::showCase(const CaseRecord& record)
{
    QStringList lines;
    for (const Trial& trial : record.trials) {
        lines << tr("Trial %1 · %2").arg(QString::number(trial.number), displayed(trial.start.name));
        if (trial.end && !trial.end->note.empty())
            lines.back() += " · " + displayed(trial.end->note);
        for (const Interval& interval : record.intervalsOf(trial)) {
            const End end = interval.ends[End::Near].stated ? End::Near : End::Far;
            const auto errors = interval.ends[end].errors();
            // TRANSLATORS: Two times of day, an end of the link, and its errors.
            lines << "      " + tr("%1 to %2      %3: %4")
                                    .arg(clockTime(interval.from), clockTime(interval.until()),
                                         displayed(endText(record, end)),
                                         errors ? displayed(i18np("%1 error", "%1 errors", *errors))
                                                : tr("unknown"));
        }
    }
    showLatest(*this, lines.join('\n'));
}

} // namespace lt
