#pragma once

// simdjson behind the calls that base/json.h reads with. A long case has a million lines, and this reads them
// several times faster than a json::Value is built.

#include "base/json.h"

#include <simdjson.h>

namespace lt::json {

/// Valid until its parser ends or parses again.
class QuickValue {
public:
    explicit QuickValue(simdjson::dom::element element) : m_element(element) {}

    static QuickValue parse(simdjson::dom::parser& parser, std::string_view text)
    {
        constexpr std::size_t deepest = 32; // as json::parse allows
        simdjson::dom::element root;
        if ((parser.max_depth() != deepest && parser.allocate(text.size(), deepest)) ||
            parser.parse(text.data(), text.size()).get(root))
            throw Error("it is not valid JSON");
        return QuickValue(root);
    }

    bool is_null() const { return m_element.is_null(); }
    bool is_boolean() const { return m_element.is_bool(); }
    bool is_string() const { return m_element.is_string(); }
    bool is_array() const { return m_element.is_array(); }
    bool is_object() const { return m_element.is_object(); }
    bool is_number() const { return m_element.is_number(); }
    bool is_number_unsigned() const { return m_element.is_uint64(); }
    bool is_number_integer() const { return m_element.is_int64() || m_element.is_uint64(); }

    template <class T>
    T get() const
    {
        if constexpr (std::is_same_v<T, std::string>)
            return T(m_element.get_string().value());
        else if constexpr (std::is_same_v<T, bool> || std::is_floating_point_v<T>)
            return m_element.get<T>().value();
        else
            return is_number_unsigned() ? static_cast<T>(m_element.get_uint64().value())
                                        : static_cast<T>(m_element.get_int64().value());
    }

    friend void forEachItem(const QuickValue& array, const auto& visit)
    {
        for (const simdjson::dom::element item : simdjson::dom::array(array.m_element))
            visit(QuickValue(item));
    }

    friend void forEachMember(const QuickValue& object, const auto& visit)
    {
        for (const auto [key, item] : simdjson::dom::object(object.m_element))
            visit(key, QuickValue(item));
    }

    friend std::optional<QuickValue> memberOf(const QuickValue& object, const char* key)
    {
        simdjson::dom::element found;
        return object.m_element.at_key(key).get(found) ? std::nullopt : std::optional(QuickValue(found));
    }

private:
    simdjson::dom::element m_element;
};

} // namespace lt::json
