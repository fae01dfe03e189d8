#include "base/text.h"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace lt {

std::string printable(std::string_view text)
{
    std::string safe;
    safe.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        // U+0080 to U+009F start escape sequences on some terminals.
        const bool wideControl =
            byte == 0xC2 && at + 1 < text.size() && (static_cast<unsigned char>(text[at + 1]) & 0xE0) == 0x80;
        if (wideControl)
            ++at;
        safe += wideControl || byte == 0x7F || (byte < 0x20 && byte != '\n') ? ' ' : text[at];
    }
    return safe;
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    const auto first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string capitalised(std::string text)
{
    if (!text.empty())
        text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::string listText(const std::vector<std::string>& items, std::string_view conjunction)
{
    std::string text;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index > 0 && index + 1 == items.size())
            text.append(" ").append(conjunction).append(" ");
        else if (index > 0)
            text += ", ";
        text += items[index];
    }
    return text;
}

std::string groupedDigits(std::uint64_t number)
{
    std::string digits = std::to_string(number);
    for (std::size_t left = digits.size(); left > 3; left -= 3)
        digits.insert(left - 3, 1, ',');
    return digits;
}

std::string countText(std::uint64_t count, std::string_view noun)
{
    return groupedDigits(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string percentText(double probability)
{
    const int permille = std::clamp(static_cast<int>(std::floor(probability * 1000 + 1e-6)), 0, 999);
    const std::string whole = std::to_string(permille / 10);
    return permille > 990 ? whole + "." + std::to_string(permille % 10) + "%" : whole + "%";
}

} // namespace lt
