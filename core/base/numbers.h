#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string_view>

namespace lt {

/// The number that all of `text` is. Nothing for any other text, or one that Number can't hold.
template <class Number>
std::optional<Number> numberIn(std::string_view text, auto... base)
{
    Number number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number, base...);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

/// The same, and nothing outside `least` to `most`.
template <class Number>
std::optional<Number> numberWithin(std::string_view text, Number least, Number most)
{
    const auto number = numberIn<Number>(text);
    return number && *number >= least && *number <= most ? number : std::nullopt;
}

/// Decimal, or hexadecimal after "0x".
template <std::integral Number>
std::optional<Number> decimalOrHexIn(std::string_view text)
{
    return text.starts_with("0x") ? numberIn<Number>(text.substr(2), 16) : numberIn<Number>(text);
}

} // namespace lt
