#include "casefile/output_file.h"

#include "base/files.h"
#include "base/i18n.h"
#include "casefile/replay.h"

#include <fstream>

namespace lt {
namespace {

bool holdsACase(const std::filesystem::path& path)
{
    std::string start(caseOpening.size(), '\0');
    if (std::error_code missing; std::filesystem::is_regular_file(path, missing))
        std::ifstream(path).read(start.data(), std::ssize(start));
    return start == caseOpening;
}

} // namespace

Result<> checkOutputFile(const std::filesystem::path& out, std::vector<std::filesystem::path> inputs)
{
    if (holdsACase(out))
        return badInput(i18n("%1 is a case file, and was left as it is.", out.string()),
                        i18n("Choose another name."));
    std::error_code missing;
    for (const auto& folder : configFolders())
        for (std::filesystem::recursive_directory_iterator each(folder, missing), end; each != end;
             each.increment(missing))
            inputs.push_back(each->path());
    for (const auto& input : inputs)
        if (std::filesystem::equivalent(input, out, missing))
            return badInput(i18n("%1 is a file that LinkTriage reads, and was left as it is.", out.string()),
                            i18n("Choose another name."));
    return checkWritable(out);
}

} // namespace lt
