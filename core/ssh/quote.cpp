#include "ssh/quote.h"

namespace lt::ssh {

std::string shellQuote(std::string_view text)
{
    std::string quoted = "'";
    for (const char c : text) {
        if (c == '\'')
            quoted += R"('\'')";
        else if (c != '\0') // no argument can hold one, and it would cut the command short
            quoted += c;
    }
    return quoted + "'";
}

std::string shellCommand(const std::vector<std::string>& words)
{
    std::string command;
    for (const std::string& word : words)
        command += (command.empty() ? "" : " ") + shellQuote(word);
    return command;
}

std::string shellWord(std::string_view text)
{
    constexpr std::string_view harmless =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-:@";
    const bool bare = !text.empty() && text.find_first_not_of(harmless) == std::string_view::npos;
    return bare ? std::string(text) : shellQuote(text);
}

} // namespace lt::ssh
