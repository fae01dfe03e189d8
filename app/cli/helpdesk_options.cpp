#include "cli/helpdesk.h"

#include <CLI/CLI.hpp>

namespace lt::cli {

void addHelpdeskOptions(CLI::App& diagnose, DiagnoseOptions& options)
{
    auto* share = diagnose
                      .add_option("--share", options.share,
                                  "Let a helpdesk follow the case, through a folder on this host (/tmp)")
                      ->type_name("HOST[:PATH]");
    auto* audience = diagnose.add_option("--share-with", options.shareWith, "Who may follow it there")
                         ->type_name("USER|:GROUP")
                         ->needs(share);
    share->needs(audience);
    std::vector<std::string> fabrics;
    for (const std::string_view name : namesOf(Fabric{}))
        fabrics.emplace_back(name);
    diagnose
        .add_option_function<std::string>(
            "--by-phone", [&options](const std::string& name) { options.byPhone = parseName<Fabric>(name); },
            "Use no SSH: a person reads the counters out. --switch then takes NAME:PORT")
        ->type_name("FABRIC")
        ->transform(CLI::IsMember(fabrics, CLI::ignore_case))
        ->excludes("--demo", "--peer", "--accept-minutes");
    diagnose.add_option("--inventory", options.inventory, "A CSV or .xlsx file of rack positions and labels")
        ->type_name("FILE");
    diagnose.add_option("--history", options.historyFolders, "One more folder of earlier cases")
        ->type_name("FOLDER")
        ->allow_extra_args(false)
        ->check(CLI::ExistingDirectory.description(""));
}

void addHelpdeskCommands(CLI::App& app, std::function<Result<>()>& chosen)
{
    auto following = std::make_shared<FollowOptions>();
    auto* command = app.add_subcommand("follow", "Follow a shared case, or list those on a host");
    command
        ->add_option("ADDRESS", following->address,
                     "HOST:PATH, as the technician's program shows it; or HOST, to list its cases")
        ->required();
    command->add_option("-F", following->sshConfig, "An ssh_config, as for ssh")->type_name("CONFIG");
    command->add_option("--case", following->copy, "Keep a copy of the case here")->type_name("FILE");
    command->add_flag("--json", following->json, "Progress and messages as JSON lines");
    command->callback([&chosen, following] { chosen = [following] { return follow(*following); }; });

    auto history = std::make_shared<HistoryOptions>();
    command = app.add_subcommand("history", "List cases, the latest first");
    command->add_option("WORD", history->words, "Only those with this in a host, serial, port or ticket");
    command
        ->add_option("--folder", history->folders, "Look here, instead of in the usual folder and this one")
        ->type_name("FOLDER")
        ->allow_extra_args(false)
        ->check(CLI::ExistingDirectory.description(""));
    command->add_flag("--json", history->json, "As one JSON object");
    command->callback([&chosen, history] { chosen = [history] { return listHistory(*history); }; });

    auto inventory = std::make_shared<std::pair<std::filesystem::path, bool>>();
    command = app.add_subcommand("inventory", "Print an inventory as it is understood");
    command->add_option("FILE", inventory->first, "A CSV or .xlsx file, or NetBox's export of cables")
        ->required();
    command->add_flag("--json", inventory->second, "As one JSON object");
    command->callback([&chosen, inventory] {
        chosen = [inventory] { return listInventory(inventory->first, inventory->second); };
    });
}

} // namespace lt::cli
