#pragma once

#include "base/json.h"

#include <functional>

namespace lt {

/// A line of the journal. Those of readings are nearly all of it and hold no names, so they stay unparsed.
struct JournalLine {
    std::string text; ///< Of a reading.
    json::Value object;

    bool is(std::string_view tag) const { return object.is_object() && object.value("event", "") == tag; }

    using Visit = std::function<void(const json::Value& holder, const std::string& key, json::Value& text)>;
    /// Visits each piece of text that isn't the program's own identifier.
    void forEachText(const Visit& visit);
};

} // namespace lt
