#include "formats/mending.h"
#include "formats/values.h"

#include <optional>

namespace lt::formats {
namespace {

void skipSeparator(std::string_view& text)
{
    if (text.starts_with(' ') || text.starts_with('\n'))
        text.remove_prefix(1);
}

/// The string at the start of `text`, which is left as it was where there is none.
std::optional<std::string> takeJsonString(std::string_view& text, std::size_t longest)
{
    if (!text.starts_with('"'))
        return std::nullopt;
    std::string value;
    for (std::size_t at = 1; at < std::min(text.size(), longest); ++at) {
        if (text[at] == '"') {
            text.remove_prefix(at + 1);
            return value;
        }
        char c = text[at];
        if (c == '\\' && at + 1 < text.size()) {
            c = text[++at];
            if (c == 'u') {
                const auto code = hexNumber(text.substr(at + 1, 4)).value_or(0);
                c = code > ' ' && code < 0x7F ? static_cast<char>(code) : ' ';
                at += 4;
            } else if (isLetter(c)) {
                c = ' ';
            }
        }
        if (c != ' ' && c != '\n')
            value += c;
        else if (!value.empty() && value.back() != ' ')
            value += ' ';
    }
    return std::nullopt;
}

std::optional<std::string> takeJsonKey(std::string_view& text)
{
    auto rest = text;
    auto key = takeJsonString(rest, 80);
    skipSeparator(rest);
    if (!key || !rest.starts_with(':'))
        return std::nullopt;
    text = rest.substr(1);
    skipSeparator(text);
    return key;
}

/// A string or a bare word. A string that is cut off is no value.
std::optional<std::string> takeJsonScalar(std::string_view& text)
{
    if (text.starts_with('"'))
        return takeJsonString(text, 400);
    const auto word = text.substr(0, text.substr(0, 40).find_first_of(" \n,[]{}\""));
    if (word.empty() || word.size() > 40)
        return std::nullopt;
    text.remove_prefix(word.size());
    return std::string(word);
}

void appendJsonValue(std::string& lines, std::string_view& text)
{
    const bool list = text.starts_with('[');
    std::string value;
    do {
        text.remove_prefix(list ? 1 : 0);
        skipSeparator(text);
        const auto item = takeJsonScalar(text);
        if (!item)
            break;
        value.append(value.empty() ? "" : ",").append(*item);
        skipSeparator(text);
    } while (list && text.starts_with(','));
    while (value.ends_with(' '))
        value.pop_back();
    if (!value.empty() && (!list || text.starts_with(']')))
        lines.append(" ").append(value);
}

} // namespace

std::string withJsonAsLines(std::string_view text)
{
    std::string lines;
    lines.reserve(text.size());
    bool afterMember = false;
    while (!text.empty()) {
        if (const auto key = text[0] == '"' ? takeJsonKey(text) : std::nullopt) {
            while (lines.ends_with(' ') || lines.ends_with('\n'))
                lines.pop_back();
            // mlxlink wraps its lists in an object with this one member.
            if (*key != "values")
                lines.append("\n").append(*key).append(" :");
            appendJsonValue(lines, text);
            lines += '\n';
            afterMember = true;
            continue;
        }
        afterMember = afterMember && contains(" \n,{}]", text.substr(0, 1));
        if (!afterMember)
            lines += text[0];
        text.remove_prefix(1);
    }
    return lines;
}

} // namespace lt::formats
