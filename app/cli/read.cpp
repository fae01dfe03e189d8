#include "base/files.h"
#include "casefile/site_settings.h"
#include "cli/commands.h"
#include "reading/explanation.h"

#include <fcntl.h>
#include <unistd.h>

namespace lt::cli {

Result<> readOutput(const ReadOptions& options)
{
    const auto settings = loadSettings(options.settingsFile);
    if (!settings)
        return failure(settings.error());
    std::vector<reading::Source> sources;
    std::size_t room = reading::mostBytes;
    for (const auto& path : options.files) {
        const std::string name = path == "-" ? "standard input" : path;
        const Descriptor file(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
        auto bytes = file ? readAll(file.get(), room) : std::nullopt;
        if (!bytes)
            return badInput("Can't read " + name + ": " + systemErrorText() + ".",
                            "Check its name and your rights to it.");
        if (bytes->size() > room)
            return failure(reading::tooLarge(room == reading::mostBytes ? name : "the files together"));
        room -= bytes->size();
        sources.push_back({name, std::move(*bytes)});
    }
    const auto explanation = reading::explain(sources, settings->limits);
    if (!explanation)
        return failure(explanation.error());
    if (!writeAll(STDOUT_FILENO, options.json ? reading::explanationJson(*explanation)
                                              : reading::explanationText(*explanation)))
        return failure("Can't write the result: " + systemErrorText() + ".", "Check where the output goes.");
    return {};
}

} // namespace lt::cli
