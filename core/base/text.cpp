#include "base/text.h"

#include <algorithm>
#include <cmath>
#include <cwctype>

namespace lt {
namespace {

std::string allButLast(const std::vector<std::string>& items)
{
    std::string text = items.front();
    for (std::size_t index = 1; index + 1 < items.size(); ++index)
        text = i18nc("within a list", "%1, %2", text, items[index]);
    return text;
}

} // namespace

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

std::string printableLine(std::string_view text)
{
    std::string line = printable(text);
    std::replace(line.begin(), line.end(), '\n', ' ');
    return line;
}

std::pair<std::string_view, std::string_view> splitAt(std::string_view text, char separator)
{
    const auto before = text.substr(0, text.find(separator));
    return {before, text.substr(std::min(before.size() + 1, text.size()))};
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    const auto first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> piecesOf(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> pieces;
    for (auto from = text.find_first_not_of(separators); from != std::string_view::npos;) {
        const auto to = text.find_first_of(separators, from);
        pieces.push_back(text.substr(from, to - from));
        from = text.find_first_not_of(separators, to);
    }
    return pieces;
}

std::string capitalised(std::string text)
{
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    // Nearly all other scripts with capitals take two bytes a letter.
    if (text.size() >= 2 && (text[0] & 0xE0) == 0xC0 && (text[1] & 0xC0) == 0x80) {
        if (const auto capital = std::towupper((text[0] & 0x1F) << 6 | (text[1] & 0x3F));
            capital >= 0x80 && capital < 0x800) {
            text[0] = static_cast<char>(0xC0 | capital >> 6);
            text[1] = static_cast<char>(0x80 | (capital & 0x3F));
        }
    }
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

std::string listText(const std::vector<std::string>& items)
{
    if (items.size() < 2)
        return items.empty() ? "" : items.front();
    return i18n("%1 and %2", allButLast(items), items.back());
}

std::string someOf(std::vector<std::string> items)
{
    constexpr std::size_t mostNamed = 5;
    if (const auto count = items.size(); count > mostNamed) {
        items.resize(mostNamed - 1);
        items.push_back(i18np("%1 more", "%1 more", count - items.size()));
    }
    return listText(items);
}

std::string choiceText(const std::vector<std::string>& items)
{
    return items.size() < 2 ? listText(items) : i18n("%1 or %2", allButLast(items), items.back());
}

std::string percentText(double probability)
{
    const int permille = std::clamp(static_cast<int>(std::floor(probability * 1000 + 1e-6)), 0, 999);
    const int whole = permille / 10;
    return permille > 990 ? i18nc("per cent, with tenths", "%1.%2%", whole, permille % 10)
                          : i18nc("per cent", "%1%", whole);
}

} // namespace lt
