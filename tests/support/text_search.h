#pragma once

#include <string>
#include <string_view>

namespace lt::test {

inline std::size_t countOf(std::string_view words, std::string_view text)
{
    std::size_t count = 0;
    for (auto at = text.find(words); at != std::string_view::npos; at = text.find(words, at + words.size()))
        ++count;
    return count;
}

inline std::string withAllReplaced(std::string text, std::string_view from, std::string_view to)
{
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

} // namespace lt::test
