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

    /// The simulator has no modules, so a stand-in mlxlink tells the serial number of the cable that is
    /// fitted.
    void giveCablesSerialNumbers() const
    {
        const auto tool = lab.dir() / "node02/home/bin/mlxlink";
        const std::string script =
            "#!/bin/sh\ncase $2 in lid-*) end=2 ;; *) end=1 ;; esac\n"
            "printf 'Module Info\\n-----------\\nVendor Serial Number : LAB-CABLE%s-%s\\n' \"$(cat " +
            dir.write("cable", "0").string() + ")\" $end\n";
        std::filesystem::copy_file(dir.write("mlxlink", script), tool);
        std::filesystem::permissions(tool, std::filesystem::perms::owner_all);
    }

    json::Value finish(std::vector<std::string> more = {})
    {
        CliSession session(arguments(std::move(more)));
        auto verdict = session.finish([this](const Step& step) {
            technician.perform(step);
            dir.write("cable", std::to_string(technician.fitted()[Part::Cable]));
        });
        progress = session.progress();
        if (session.process().wait() != 0)
            throw std::runtime_error(session.process().errors());
        return verdict;
    }
};

} // namespace lt::test
