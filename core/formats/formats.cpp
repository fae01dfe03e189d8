#include "formats/formats.h"

#include "base/i18n.h"
#include "formats/mending.h"
#include "formats/rules.h"
#include "formats/values.h"

namespace lt::formats {
namespace {

using RulesByLetter = std::array<std::vector<Rule>, 256>;

RulesByLetter sortedRules()
{
    RulesByLetter sorted;
    for (const Rules rules :
         {sysfsRules(), mlxlinkRules(), ibstatRules(), perfqueryRules(), smpqueryRules(), topologyRules(),
          ethtoolRules(), ethtoolModuleRules(), vpdRules(), omniPathRules(), myrinetRules(), benchmarkRules(),
          kernelLogRules(), counterNameRules(), shellRules()})
        for (const Rule& rule : rules) {
            const auto start = rule.pattern.substr(rule.pattern.starts_with('^') ? 1 : 0, 1);
            for (std::size_t letter = 0; letter < sorted.size(); ++letter) {
                const auto c = static_cast<char>(letter);
                if (start.empty() || (start == "%" ? isDigit(c) : start[0] == c))
                    sorted[letter].push_back(rule);
            }
        }
    return sorted;
}

const std::vector<Rule>& rulesFor(std::string_view word)
{
    static const RulesByLetter sorted = sortedRules();
    return sorted[word.empty() ? 0 : static_cast<unsigned char>(word[0])];
}

/// A quick way to rule most patterns out.
bool secondLetterFits(std::string_view pattern, std::string_view word)
{
    return pattern.size() < 2 || !isLetter(pattern[0]) || !isLetter(pattern[1]) ||
           (word.size() > 1 && word[1] == pattern[1]);
}

/// A number or a serial number, whose end can't be told from a cut.
bool mayGoOn(std::string_view word)
{
    return !word.empty() && (isDigit(word.back()) || isLetter(word.back())) &&
           word.find_first_of("0123456789") != std::string_view::npos;
}

bool applyRule(Cursor& in, Collector& out)
{
    const auto start = in.position();
    const auto word = in.word();
    for (const Rule& rule : rulesFor(word)) {
        if (secondLetterFits(rule.pattern, word) &&
            (rule.pattern.empty() || rule.pattern == anyNumber || in.take(rule.pattern)) &&
            rule.read(in, out) && in.position() > start)
            return true;
        in.moveTo(start);
    }
    return false;
}

} // namespace

bool startsKey(const Cursor& in)
{
    const auto word = in.word();
    for (const Rule& rule : rulesFor(word))
        if (!rule.pattern.empty() && rule.pattern[0] != '%' && secondLetterFits(rule.pattern, word) &&
            in.sees(rule.pattern))
            return true;
    return false;
}

Output parse(std::string_view bytes)
{
    std::string text = decoded(bytes);
    text = withPlainLayout(text);
    if (contains(text, "\""))
        text = withJsonAsLines(text);
    Cursor in(text);
    Collector out;
    while (in.findWord() && !out.full()) {
        const auto start = in.position();
        if (!applyRule(in, out)) {
            in.skipWord();
            continue;
        }
        in.endValue();
        if (in.atEnd() && mayGoOn(in.previousWord()) && text.back() != '\n' && text.back() != ' ')
            out.warn(i18n("The text ends without a line break in \"%1\". If it was cut off there, that last "
                          "value is wrong.",
                          text.substr(start, 80)));
    }
    return out.finish();
}

} // namespace lt::formats
