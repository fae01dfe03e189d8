#include "records/words.h"

#include "base/text.h"

#include <algorithm>
#include <cctype>
#include <vector>

namespace lt::records {
namespace {

std::vector<std::string> numbersIn(std::string_view text)
{
    constexpr std::string_view digits = "0123456789";
    std::vector<std::string> numbers;
    for (auto start = text.find_first_of(digits); start != std::string_view::npos;
         start = text.find_first_of(digits)) {
        text.remove_prefix(start);
        auto number = text.substr(0, text.find_first_not_of(digits));
        text.remove_prefix(number.size());
        while (number.size() > 1 && number.front() == '0')
            number.remove_prefix(1);
        numbers.emplace_back(number);
    }
    return numbers;
}

} // namespace

std::string folded(std::string_view text)
{
    std::string plain = lowerCase(text);
    std::erase_if(plain, [](unsigned char letter) { return letter < 0x80 && !std::isalnum(letter); });
    return plain;
}

bool startsWithAny(std::string_view text, std::string_view words)
{
    const std::string plain = folded(text);
    return std::ranges::any_of(piecesOf(words, " "),
                               [&](std::string_view word) { return plain.starts_with(word); });
}

bool isSplitFrom(std::string_view port, std::string_view cage)
{
    auto numbers = numbersIn(port);
    if (numbers.size() < 2)
        return false;
    numbers.pop_back();
    return numbers == numbersIn(cage);
}

bool samePortLabel(std::string_view a, std::string_view b)
{
    const auto numbers = numbersIn(a);
    return numbers.empty() ? !a.empty() && folded(a) == folded(b) : numbers == numbersIn(b);
}

} // namespace lt::records
