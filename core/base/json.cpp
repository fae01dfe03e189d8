#include "base/json.h"

#include <algorithm>

namespace lt::json {
namespace {

// Copying and printing a value recurse, so depth is bounded before anything is built.
bool nestsTooDeeply(std::string_view text)
{
    constexpr int deepest = 32;
    int depth = 0;
    bool inString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char next = text[at];
        if (inString && next == '\\')
            ++at;
        else if (next == '"')
            inString = !inString;
        else if (!inString && (next == '[' || next == '{') && ++depth > deepest)
            return true;
        else if (!inString && (next == ']' || next == '}'))
            --depth;
    }
    return false;
}

} // namespace

Value parse(std::string_view text)
{
    if (nestsTooDeeply(text))
        throw Error("it is nested too deeply");
    try {
        return Value::parse(text);
    } catch (const Value::parse_error& error) {
        const auto breaks = std::ranges::count(text.substr(0, error.byte - 1), '\n');
        throw Error("it is not valid JSON from byte " + std::to_string(error.byte) +
                    (breaks > 0 ? ", in line " + std::to_string(breaks + 1) : ""));
    } catch (const Value::exception&) {
        throw Error("it holds a number that is out of range");
    }
}

std::string dump(const Value& value, int indent)
{
    return value.dump(indent, ' ', false, Value::error_handler_t::replace);
}

} // namespace lt::json
