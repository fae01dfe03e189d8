#include "report/journal_line.h"

#include "base/names.h"

#include <algorithm>

namespace lt {
namespace {

void visitTexts(json::Value& holder, const std::string& outerKey, const JournalLine::Visit& visit)
{
    for (const auto& item : holder.items()) {
        const std::string& key = holder.is_object() ? item.key() : outerKey;
        const bool identifier =
            outerKey != "values" && std::ranges::count(names("event", "id", "scenario", "jpeg"), key) > 0;
        if (item.value().is_structured())
            visitTexts(item.value(), key, visit);
        else if (item.value().is_string() && !identifier)
            visit(holder, key, item.value());
    }
}

} // namespace

void JournalLine::forEachText(const Visit& visit)
{
    if (object.is_object())
        visitTexts(object, "", visit);
}

} // namespace lt
