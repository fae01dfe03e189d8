#include "cli/report_options.h"

#include <CLI/CLI.hpp>

namespace lt::cli {

void addReport(CLI::App& app, std::function<Result<>()>& chosen)
{
    auto options = std::make_shared<ReportOptions>();
    auto* command = app.add_subcommand(
        "report", "Write a case's RMA request or service report, or one return for several");
    command
        ->add_option("FILE", options->caseFiles, "The case file. Several make one return with a packing list")
        ->required();
    command->add_option("-o,--output", options->out, "Ends in .pdf, .txt, .json, .csv or .zip")
        ->type_name("OUT")
        ->required();
    const auto repeatable = [&](const char* name, auto& values, const char* type, const char* description) {
        command->add_option(name, values, description)->type_name(type)->allow_extra_args(false);
    };
    repeatable("--set", options->assignments, "KEY=VALUE",
               "A field, kept in the case: technician, ticket, rma_number, return_state, notes and more");
    repeatable("--photo", options->photos, "FILE[=CAPTION]", "A JPEG or PNG, kept in the case");
    repeatable("--remove-photo", options->photosToRemove, "N",
               "Leave this photo out of every report from now on");
    command->add_option("--template", options->templateId, "A vendor's fields and wording, kept in the case")
        ->type_name("NAME|FILE");
    command->add_option("--part", options->part, "Of several parts to return, only this one's request")
        ->type_name("PART");
    command->add_option("--paper", options->paper, "a4 or letter");
    command->add_flag("--label", options->label, "Write the bag label instead, as a PDF");
    command->add_flag("--site-copy", options->siteCopy,
                      "Keep the site's own notes in the PDF; not for the vendor");
    command->add_flag_function(
        "--mask,!--no-mask", [options](std::int64_t count) { options->mask = count > 0; },
        "Replace host names, accounts and network addresses; by default as remembered");
    command->add_flag("--keep-photos", options->keepPhotos,
                      "Send the photos with a masked report too, though they can't be masked");
    command->add_flag("--remember", options->remember,
                      "Use this case's site details, template and masking for later cases");
    command->callback([&chosen, options] { chosen = [options] { return report(*options); }; });

    auto id = std::make_shared<std::string>();
    auto* templates =
        app.add_subcommand("templates", "List the vendor templates, or print one to copy and edit");
    templates->add_option("NAME", *id, "A template, or a file to check");
    templates->callback([&chosen, id] { chosen = [id] { return showTemplates(*id); }; });
}

} // namespace lt::cli
