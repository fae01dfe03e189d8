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

} // namespace lt::ssh
