#include "formats/mending.h"

#include "formats/values.h"

#include <algorithm>
#include <map>

namespace lt::formats {
namespace {

std::string_view takeLine(std::string_view& text)
{
    const auto line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

/// The width at which a terminal cut the lines, or 0: no line is longer, and some are just that long.
std::size_t terminalWidth(std::string_view text)
{
    std::size_t widest = 0;
    while (!text.empty())
        widest = std::max(widest, takeLine(text).size());
    return widest >= 40 ? widest : 0;
}

/// Whether `next` is the rest of a word that was cut at the end of the full `line`.
bool continuesWord(std::string_view line, std::string_view next)
{
    if (next.empty() || next[0] == ' ' || next[0] == '>' || line.back() == ' ')
        return false;
    const auto open = [line](char opening, char closing) {
        return std::count(line.begin(), line.end(), opening) > std::count(line.begin(), line.end(), closing);
    };
    const auto lastWord = line.substr(line.rfind(' ') + 1);
    const bool pathWithoutValue = lastWord.starts_with("/sys/") && !contains(lastWord, ":") && next[0] != '/';
    const bool restOfNumber = isDigit(line.back()) && std::all_of(next.begin(), next.end(), isDigit);
    // Mail breaks lines between words, and so hardly ever at the very same column.
    const bool terminalSized = line.size() == 132 || line.size() % 20 == 0;
    return pathWithoutValue || (terminalSized && (restOfNumber || open('[', ']') || open('(', ')'))) ||
           (restOfNumber && lastWord.starts_with("/sys/"));
}

std::string withCutWordsJoined(std::string_view text)
{
    const auto width = terminalWidth(text);
    std::string joined;
    joined.reserve(text.size());
    while (!text.empty()) {
        const auto before = text.size();
        const auto line = takeLine(text);
        joined += line;
        const bool cut =
            width > 0 && line.size() == width && continuesWord(line, text.substr(0, text.find('\n')));
        if (!cut && before - text.size() > line.size())
            joined += '\n';
    }
    return joined;
}

/// The node in pdsh's, clush's and xdsh's "node01: text", or nothing.
std::string_view nodePrefix(std::string_view line)
{
    const auto name = line.substr(0, line.substr(0, 64).find(": "));
    const auto allowed = [](char c) { return (c >= 'a' && c <= 'z') || isDigit(c) || c == '-' || c == '.'; };
    const bool looksLikeHost = name.size() > 1 && name.size() < line.size() &&
                               std::all_of(name.begin(), name.end(), allowed) &&
                               std::any_of(name.begin(), name.end(), isDigit);
    if (!looksLikeHost)
        return {};
    // The kernel names interfaces and drivers in the same way.
    const auto rest = line.substr(name.size() + 2, 40);
    const bool kernel = rest.starts_with("Link is") || rest.starts_with("Link up") ||
                        rest.starts_with("Link down") || rest.starts_with("link ") ||
                        contains(rest, "NIC Link") || contains(rest, " carrier");
    // So do drivers their queues' counters: "tx-9.packets: 5".
    const bool counter = name.starts_with("rx") || name.starts_with("tx") ||
                         wholeNumber(rest.substr(std::min(rest.find_first_not_of(' '), rest.size())));
    return kernel || counter ? "" : name;
}

/// Appends a line's words. In a quoted line, further quote marks are where line breaks were.
void appendWords(std::string& text, std::string_view line, bool quoted)
{
    const auto separate = [&text](char separator) {
        if (!text.empty() && text.back() != '\n' && text.back() != ' ')
            text += separator;
        else if (!text.empty() && separator == '\n')
            text.back() = '\n';
    };
    bool wordStart = true;
    for (const char c : line) {
        if (c == ' ')
            separate(' ');
        else if (c == '>' && wordStart && quoted)
            separate('\n');
        else if (c != '*' && c != '`')
            text += c;
        wordStart = c == ' ' || (wordStart && (c == '>' || c == '*'));
    }
    separate('\n');
}

} // namespace

std::string mended(std::string_view original)
{
    const auto joined = withCutWordsJoined(original);
    std::string text;
    text.reserve(joined.size());
    std::map<std::string_view, std::string> byNode;
    const auto gather = [&] {
        constexpr std::string_view rule = "---------------\n";
        for (const auto& [node, lines] : byNode)
            text.append(rule).append(node).append("\n").append(rule).append(lines);
        byNode.clear();
    };
    for (std::string_view rest = joined; !rest.empty();) {
        auto line = takeLine(rest);
        const auto start = std::min(line.find_first_not_of("> |"), line.size());
        const bool quoted = contains(line.substr(0, start), ">") || contains(line, " > > ");
        line.remove_prefix(start);
        if (const auto node = nodePrefix(line); !node.empty()) {
            appendWords(byNode[node], line.substr(node.size() + 2), quoted);
        } else if (!line.empty()) {
            gather();
            appendWords(text, line, quoted);
        }
    }
    gather();
    if (!text.empty() && !joined.ends_with('\n') && !joined.ends_with(' '))
        text.pop_back(); // so that a cut can be seen
    return text;
}

} // namespace lt::formats
