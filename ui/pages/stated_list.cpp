#include "pages/stated_list.h"

#include "base/text.h"
#include "casefile/naming.h"
#include "pages/controls.h"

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
        lines << tr("Trial %1 · %2 %3")
                     .arg(QString::number(trial.number), displayed(trial.start.name),
                          trial.end && !trial.end->note.empty() ? "· " + displayed(trial.end->note)
                                                                : QString());
        for (const StatedSpan& span : trial.spans) {
            const auto errors = span.counted.errors();
            lines << tr("      %1 to %2      %3: %4")
                         .arg(clockTime(span.from), clockTime(span.until),
                              displayed(endText(record, span.end)),
                              errors ? displayed(countText(*errors, "error")) : tr("unknown"));
        }
    }
    showLatest(*this, lines.join('\n'));
}

} // namespace lt
