#pragma once

#include "cli_session.h"
#include "support/scratch_dir.h"

namespace lt::test {

/// `linktriage-cli diagnose HOST` in a lab of its own. `dir` holds the case, and is the user's settings
/// folder.
template <class SomeLab>
struct LabCase {
    LabCase(std::string node, std::string_view settings) : host(std::move(node))
    {
        dir.write("settings.json", settings);
    }

    SomeLab lab;
    SettingsDir dir;
    std::string host;
    std::string progress; ///< All that the last `finish` heard.

    std::vector<std::string> arguments(std::vector<std::string> more = {}) const
    {
        more.insert(more.begin(), {host, "-F", lab.sshConfig(), "--case", dir / "case", "--settings",
                                   dir / "settings.json"});
        return more;
    }

    /// Does each step through `perform`, and returns the verdict's line.
    json::Value finish(
        std::vector<std::string> more, const std::function<void(const Step&)>& perform = [](const Step&) {})
    {
        CliSession session(arguments(std::move(more)));
        auto verdict = session.finish(perform);
        progress = session.progress() + verdict.dump();
        if (session.process().wait() != 0)
            throw std::runtime_error(session.process().errors());
        return verdict;
    }
};

} // namespace lt::test
