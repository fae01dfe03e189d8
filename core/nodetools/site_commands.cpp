#include "nodetools/site_commands.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/json.h"
#include "base/text.h"

namespace lt::tools {
namespace {

constexpr std::string_view builtInCommands =
#include "commands.inc"
    ;

void overrideWith(std::string_view text, SiteCommands& commands)
{
    const std::map<std::string, std::string*> lines{
        {"gm_info", &commands.gm.info},         {"gm_counters", &commands.gm.counters},
        {"gm_loopback", &commands.gm.loopback}, {"gm1_remap", &commands.gm1Remap},
        {"mx_info", &commands.mx.info},         {"mx_counters", &commands.mx.counters},
        {"mx_loopback", &commands.mx.loopback}};
    for (auto& [key, line] : json::decoded<std::map<std::string, std::string>>(json::parse(text))) {
        if (!lines.contains(key))
            throw json::Error(i18n("there is no command \"%1\"", key));
        if (trimmed(line).empty() || line.find('\0') != std::string::npos)
            throw json::Error(i18n("%1: expected a command line", key));
        *lines.at(key) = std::move(line);
    }
}

} // namespace

Result<SiteCommands> loadSiteCommands()
{
    SiteCommands commands;
    overrideWith(builtInCommands, commands);
    for (const auto& file : configFiles("commands.json")) {
        const auto text = readFile(file);
        if (!text)
            return failure(text.error());
        try {
            overrideWith(*text, commands);
        } catch (const json::Error& error) {
            return badInput(
                i18n("The commands in %1 can't be used: %2.", file.string(), printable(error.what())),
                i18n("Mend or remove the file; docs/fabrics.md lists the keys."));
        }
    }
    return commands;
}

} // namespace lt::tools
