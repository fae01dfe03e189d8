#include "base/terminal.h"
#include "desktop/display.h"
#include "desktop/language.h"
#include "window/main_window.h"
#include "window/screen_fit.h"

#include <CLI/CLI.hpp>
#include <QApplication>

#include <sstream>

namespace {

int complain(const lt::Problem& problem)
{
    lt::sayWithoutWindow("linktriage: " + problem.text() + '\n', true);
    return problem.badInput ? 2 : 1;
}

bool namesAFile(const std::string& subject)
{
    std::error_code ignored;
    return subject.find('/') != std::string::npos || subject.ends_with(".ltcase") ||
           subject.ends_with(".jsonl") || std::filesystem::is_regular_file(subject, ignored);
}

bool hasContent(const std::filesystem::path& file)
{
    std::error_code missing;
    return std::filesystem::file_size(file, missing) > 0 && !missing;
}

} // namespace

int main(int argc, char** argv)
{
    lt::holdStandardStreams();
    std::string subject;
    std::string scenario;
    std::string sshConfig;
    std::string caseFile;
    lt::Launch launch;
    lt::CaseOptions& options = launch.options;
    CLI::App usage("Finds the faulty part of a cluster link, and writes the RMA report.", "linktriage");
    usage.set_version_flag("--version", "linktriage " LINKTRIAGE_VERSION);
    auto* subjectOption = usage.add_option("subject", subject, "A node to connect to, or a case to reopen")
                              ->type_name("HOST|FILE");
    auto* demo =
        usage
            .add_option("--demo", scenario,
                        "Open a case on the practice rack (default: " + std::string(lt::defaultScenario) +
                            ")")
            ->expected(0, 1)
            ->type_name("[SCENARIO]")
            ->excludes(subjectOption);
    usage.add_option("-F", sshConfig, "An ssh_config, as for ssh")->type_name("CONFIG");
    usage.add_option("--settings", options.settingsFile, "Settings on top of the site's")->type_name("FILE");
    usage.add_option("--case", caseFile, "Where to keep the case; one that is there is reopened")
        ->type_name("FILE");
    usage.add_option("--seed", options.seed, "Make the practice rack repeat itself")->needs(demo);
    usage.add_option("--device", options.device, "The port to test, or a switch's")->type_name("NAME[:PORT]");
    usage.add_option("--peer", launch.peer, "A healthy node, for test traffic")->type_name("HOST");
    usage.add_option("--switch", options.linuxSwitch, "The Ethernet switch, to read over SSH or SNMP")
        ->type_name("HOST[:INTERFACE]");
    usage.add_flag("--no-probe", options.noProbe, "Upload nothing, and use the node's own tools");
    usage.add_flag("--sudo", options.sudo, "Read the nodes as root, through sudo");
    usage.add_option("--history", options.historyFolders, "One more folder of earlier cases")
        ->type_name("FOLDER")
        ->allow_extra_args(false)
        ->check(CLI::ExistingDirectory.description(""));
    auto* share =
        usage.add_option("--share", launch.share, "Let a helpdesk follow the case, through this host")
            ->type_name("HOST[:PATH]");
    share->needs(usage.add_option("--share-with", launch.shareWith, "Who may follow it there")
                     ->type_name("USER|:GROUP")
                     ->needs(share));
    usage.add_option("--follow", launch.follow, "Follow a shared case, or list those on a host")
        ->type_name("HOST[:PATH]")
        ->excludes("subject", "--demo", "--share");
    usage.add_option("--inventory", launch.inventory, "A CSV or .xlsx file of rack positions and labels")
        ->type_name("FILE");
    try {
        usage.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        std::ostringstream text;
        const bool wrong = usage.exit(error, text, text) != 0;
        lt::sayWithoutWindow(text.str(), wrong);
        return wrong ? 2 : 0;
    }

    const auto settings = options.settings();
    if (!settings)
        return complain(settings.error());
    if (const auto offer = lt::sharing::offerOf(launch.share, launch.shareWith, {});
        !offer && share->count() > 0)
        return complain(offer.error());
    launch.sshConfig = sshConfig;
    launch.caseFile = caseFile;
    launch.settings = *settings;
    if (demo->count() > 0) {
        launch.scenario = scenario.empty() ? lt::defaultScenario : scenario;
        if (const auto found = lt::findScenario(launch.scenario, 0); !found)
            return complain(found.error());
    }
    if (!namesAFile(subject))
        launch.host = subject;
    else if (caseFile.empty())
        launch.reopen = subject;
    else
        return complain({"Two case files are named.", "Leave out --case to reopen a case.", true});
    if (hasContent(caseFile) && launch.follow.empty())
        launch.reopen = std::exchange(launch.caseFile, {});
    if (!lt::hasDisplay())
        return complain({"There is no display to open the window on.",
                         "Run it on a desktop, or use linktriage-cli diagnose in this terminal."});

    int nameOnly = 1;
    lt::chooseScaleForScreen(nameOnly, argv);
    const QApplication application(nameOnly, argv);
    QApplication::setApplicationName("linktriage");
    QApplication::setApplicationDisplayName("LinkTriage");
    QApplication::setApplicationVersion(LINKTRIAGE_VERSION);
    lt::loadStyleAndFonts();
    lt::speakUsersLanguage(QApplication::applicationDirPath().toStdString() + "/../share/locale");
    lt::MainWindow window(launch);
    window.show();
    return QApplication::exec();
}
