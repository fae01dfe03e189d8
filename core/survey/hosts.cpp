#include "survey/hosts.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "base/numbers.h"
#include "base/text.h"
#include "formats/mending.h"
#include "ssh/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace lt::survey {
namespace {

using Names = std::vector<std::string>;

auto badRange(std::string cause)
{
    return badInput(std::move(cause), i18n("Write hosts as in node[01-64],login1."));
}

std::string excerptOf(std::string_view text)
{
    return '"' + printable(text.substr(0, 60)) + '"';
}

auto tooManyHosts()
{
    return badInput(i18n("That is more than %1 hosts.", groupedDigits(mostHosts)), i18n("Check the ranges."));
}

/// What "01-03,7" stands for. The first number's zeros set the width.
Result<Names> numbersOf(std::string_view list)
{
    constexpr std::size_t widestNumber = 10;
    Names numbers;
    for (const auto piece : piecesOf(list, ", ")) {
        const auto dash = piece.find('-');
        const auto firstText = piece.substr(0, dash);
        const auto first = numberIn<std::uint32_t>(firstText);
        const auto last =
            dash == std::string_view::npos ? first : numberIn<std::uint32_t>(piece.substr(dash + 1));
        if (!first || !last || *last < *first || firstText.size() > widestNumber)
            return badRange(i18n("%1 is not a number or a rising range.", excerptOf(piece)));
        if (numbers.size() + (*last - *first) >= mostHosts)
            return tooManyHosts();
        for (std::uint64_t number = *first; number <= *last; ++number)
            numbers.push_back(fmt::format("{:0{}}", number, firstText.size()));
    }
    if (numbers.empty())
        return badRange(i18n("A pair of brackets is empty."));
    return numbers;
}

Result<Names> expandPattern(std::string_view pattern)
{
    constexpr std::size_t longestName = 300;
    Names names{""};
    for (std::string_view rest = pattern; !rest.empty();) {
        const auto open = rest.find('[');
        const auto close = rest.find(']');
        if (close < open || (open != close && close == std::string_view::npos))
            return badRange(i18n("The brackets in %1 don't match.", excerptOf(pattern)));
        auto numbers = open == close ? Names{""} : numbersOf(rest.substr(open + 1, close - open - 1));
        if (!numbers)
            return numbers;
        if (names.size() * numbers->size() > mostHosts)
            return tooManyHosts();
        if (names.front().size() + rest.substr(0, open).size() > longestName)
            return badRange(i18n("%1 is too long for a host name.", excerptOf(pattern)));
        Names longer;
        for (const std::string& name : names)
            for (const std::string& number : *numbers)
                longer.push_back(fmt::format("{}{}{}", name, rest.substr(0, open), number));
        names = std::move(longer);
        rest.remove_prefix(open == close ? rest.size() : close + 1);
    }
    return names;
}

/// Cuts at the separators outside brackets.
std::vector<std::string_view> outerPiecesOf(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> pieces;
    bool inBrackets = false;
    for (std::size_t from = 0, at = 0; at <= text.size(); ++at) {
        if (at < text.size() && (inBrackets || separators.find(text[at]) == std::string_view::npos)) {
            inBrackets = text[at] == '[' || (inBrackets && text[at] != ']');
            continue;
        }
        if (at > from)
            pieces.push_back(text.substr(from, at - from));
        from = at + 1;
    }
    return pieces;
}

class HostSet {
public:
    Result<> add(std::string_view ranges)
    {
        for (const auto pattern : outerPiecesOf(ranges, ", \t\r\n")) {
            auto names = expandPattern(pattern);
            if (!names)
                return failure(names.error());
            for (std::string& name : *names) {
                // ClusterShell would take these for operators.
                const auto odd = [](unsigned char c) {
                    return c == '!' || c == '^' || c == '%' || c >= 0x80;
                };
                if (!ssh::checkHostName(name) || std::any_of(name.begin(), name.end(), odd))
                    return badRange(i18n("%1 is not a host name.", excerptOf(name)));
                if (m_seen.insert(name).second)
                    m_names.push_back(std::move(name));
            }
            if (m_names.size() > mostHosts)
                return tooManyHosts();
        }
        return {};
    }

    Result<Names> take(const std::string& whyEmpty)
    {
        if (m_names.empty())
            return badRange(whyEmpty);
        return std::move(m_names);
    }

private:
    Names m_names;
    std::unordered_set<std::string> m_seen;
};

Result<> addHostLine(HostSet& hosts, std::string line)
{
    // As a spreadsheet saves one column.
    std::erase(line, '"');
    line.erase(line.find_last_not_of(",; \t") + 1);
    auto words = outerPiecesOf(line, " \t");
    if (words.empty())
        return {};
    for (std::size_t word = 1; word < words.size(); ++word) {
        if (words[word].find('=') != std::string_view::npos)
            words.resize(word);
        else if (!words[word - 1].ends_with(','))
            return badInput(i18n("%1 is several words.", excerptOf(trimmed(line))),
                            i18n("Give one name or range a line, and start a comment with #."));
    }
    for (auto word : words) {
        // MPICH's count of slots. An IPv6 address has more colons.
        if (const auto [name, slots] = splitAt(word, ':'); numberIn<std::uint32_t>(slots))
            word = name;
        if (auto added = hosts.add(word); !added)
            return added;
    }
    return {};
}

} // namespace

Result<Names> expandHosts(std::string_view ranges)
{
    HostSet hosts;
    return hosts.add(ranges).and_then([&] { return hosts.take(i18n("No host is named.")); });
}

Result<Names> hostsInFile(std::string_view bytes, const std::string& file)
{
    HostSet hosts;
    const std::string text = formats::decoded(bytes);
    for (const auto line : piecesOf(text, "\r\n")) {
        if (const auto added = addHostLine(hosts, std::string(line.substr(0, line.find('#')))); !added)
            return badInput(i18nc("a file, and what is wrong there", "%1, line %2: %3", file,
                                  1 + std::count(text.data(), line.data(), '\n'), added.error().cause),
                            added.error().remedy);
    }
    return hosts.take(i18n("%1 names no host.", file));
}

} // namespace lt::survey
