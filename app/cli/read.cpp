#include "base/files.h"
#include "casefile/site_settings.h"
#include "cli/commands.h"
#include "reading/explanation.h"

#include <cerrno>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lt::cli {
namespace {

/// Stops as soon as it is clear that there is more than `room`, as with a pipe that never ends.
Result<reading::Source> sourceFrom(const std::string& path, std::size_t room)
{
    reading::Source source{path == "-" ? "standard input" : path, {}};
    const auto unreadable = [&] {
        return badInput("Can't read " + source.name + ": " + systemErrorText() + ".",
                        "Check its name and your rights to it.");
    };
    const auto overfull = [&] {
        return failure(reading::tooLarge(room == reading::mostBytes ? source.name : "the files together"));
    };
    const Descriptor file(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0)
        return unreadable();
    if (static_cast<std::size_t>(status.st_size) > room)
        return overfull();
    std::array<char, 65536> block; // filled by read
    while (const auto got = ::read(file.get(), block.data(), block.size())) {
        if (got < 0 && errno != EINTR)
            return unreadable();
        if (got > 0)
            source.bytes.append(block.data(), static_cast<std::size_t>(got));
        if (source.bytes.size() > room)
            return overfull();
    }
    return source;
}

} // namespace

Result<> readOutput(const ReadOptions& options)
{
    const auto settings = loadSettings(options.settingsFile);
    if (!settings)
        return failure(settings.error());
    std::vector<reading::Source> sources;
    std::size_t room = reading::mostBytes;
    for (const auto& path : options.files) {
        auto source = sourceFrom(path, room);
        if (!source)
            return failure(source.error());
        room -= source->bytes.size();
        sources.push_back(std::move(*source));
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
