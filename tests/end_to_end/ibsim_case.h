#pragma once

#include "cli_session.h"
#include "support/scripted_technician.h"

namespace lt::test {

/// `linktriage-cli diagnose node02` in a lab of its own, with planted faults.
struct IbsimCase {
    explicit IbsimCase(std::vector<IbsimTechnician::Fault> faults, std::string_view settings = quickSettings)
        : technician(lab, std::move(faults))
    {
        dir.write("settings.json", settings);
    }

    IbsimLab lab;
    ScratchDir dir;
    IbsimTechnician technician;
    std::string progress;

    std::vector<std::string> arguments(std::vector<std::string> more = {}) const
    {
        more.insert(more.begin(), {"node02", "-F", lab.sshConfig(), "--case", dir / "case", "--settings",
                                   dir / "settings.json"});
        return more;
    }

    json::Value finish(std::vector<std::string> more = {})
    {
        CliSession session(arguments(std::move(more)));
        auto verdict = session.finish([this](const Step& step) { technician.perform(step); });
        progress = session.progress();
        if (session.process().wait() != 0)
            throw std::runtime_error(session.process().errors());
        return verdict;
    }
};

} // namespace lt::test
