#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace lt {

// An enum gets its stable names, as used in files and JSON, from a `namesOf(Enum)` beside it
// that lists them in the order of its values.
template <class... Text>
constexpr auto names(Text... text)
{
    return std::array<std::string_view, sizeof...(Text)>{text...};
}

template <class Enum>
constexpr std::string_view nameOf(Enum value)
{
    return namesOf(value).at(static_cast<std::size_t>(value));
}

template <class Enum>
constexpr std::optional<Enum> parseName(std::string_view name)
{
    const auto all = namesOf(Enum{});
    for (std::size_t index = 0; index < all.size(); ++index)
        if (all[index] == name)
            return static_cast<Enum>(index);
    return std::nullopt;
}

/// Every value of a named enum, in order.
template <class Enum>
constexpr auto valuesOf()
{
    std::array<Enum, namesOf(Enum{}).size()> values{};
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = static_cast<Enum>(index);
    return values;
}

/// One T for each value of a named enum.
template <class Enum, class T>
struct EnumMap {
    std::array<T, namesOf(Enum{}).size()> values{};

    constexpr T& operator[](Enum key) { return values[static_cast<std::size_t>(key)]; }
    constexpr const T& operator[](Enum key) const { return values[static_cast<std::size_t>(key)]; }
    bool operator==(const EnumMap&) const = default;
};

} // namespace lt
