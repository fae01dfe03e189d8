#include "report/local_paths.h"

#include "base/i18n.h"
#include "base/names.h"
#include "base/text.h"
#include "casefile/events.h"

#include <algorithm>
#include <set>

namespace lt {
namespace {

/// A path comes before the shorter ones that it starts with.
using PathSet = std::set<std::string, std::greater<>>;

void addPathsIn(std::string_view sentence, PathSet& paths)
{
    constexpr auto systemFolders = names("/dev/", "/sys/", "/proc/", "/usr/", "/bin/", "/sbin/");
    const auto words = piecesOf(sentence, " \n\"'(),;:");
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (!word->starts_with('/') && !word->starts_with("~/"))
            continue;
        std::string path(*word);
        // A folder's name may hold a space.
        while (word + 1 != words.end() && *word->end() == ' ' && word[1].begin() == word->end() + 1 &&
               !word[1].starts_with('/') && word[1].find('/') != std::string_view::npos)
            path.append(" ").append(*++word);
        path.erase(path.find_last_not_of('.') + 1);
        if (path.rfind('/') > 0 &&
            std::ranges::none_of(systemFolders, [&](auto folder) { return path.starts_with(folder); }))
            paths.insert(std::move(path));
    }
}

} // namespace

bool dropLocalPaths(std::vector<JournalLine>& lines)
{
    PathSet paths;
    json::Value& target = lines.front().object["target"];
    if (const std::string config = target.value("ssh_config", ""); config.find('/') != std::string::npos)
        paths.insert(config);
    target.erase("ssh_config");
    for (JournalLine& line : lines) {
        const bool lostContact =
            line.is(event::Noticed::tag) && line.object.value("id", "") == "contact-lost";
        line.forEachText([&](const auto&, const std::string& key, const json::Value& text) {
            if (lostContact || key == "failure" || key == "detail")
                addPathsIn(text.get_ref<const std::string&>(), paths);
        });
    }

    // Warnings and the verdict quote those sentences.
    const std::string gap = i18n("[path left out]");
    bool changed = false;
    for (JournalLine& line : lines) {
        if (line.is(event::PaperworkSet::tag))
            continue;
        line.forEachText([&](const auto&, const std::string& key, json::Value& value) {
            if (key == "command" || key == "out" || key == "err")
                return; // the node's own
            auto& text = value.get_ref<std::string&>();
            for (const std::string& path : paths) {
                for (auto at = text.find(path); at != std::string::npos;
                     at = text.find(path, at + gap.size())) {
                    text.replace(at, path.size(), gap);
                    changed = true;
                }
            }
        });
    }
    return changed;
}

} // namespace lt
