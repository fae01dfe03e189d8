#pragma once

#include "lab_case.h"
#include "support/scripted_technician.h"

namespace lt::test {

/// A case on node02 in the ibsim lab, with planted faults.
struct IbsimCase : LabCase<IbsimLab> {
    explicit IbsimCase(std::vector<IbsimTechnician::Fault> faults, std::string_view settings = quickSettings)
        : LabCase("node02", settings), technician(lab, std::move(faults))
    {
    }

    IbsimTechnician technician;

    /// The simulator has no modules, so a stand-in mlxlink tells the serial number of the cable that is
    /// fitted.
    void giveCablesSerialNumbers() const
    {
        writeScript(lab.dir() / "node02/home/bin/mlxlink",
                    "case $2 in lid-*) end=2 ;; *) end=1 ;; esac\n"
                    "printf 'Module Info\\n-----------\\nVendor Serial Number : LAB-CABLE%s-%s\\n' \"$(cat " +
                        dir.write("cable", "0").string() + ")\" $end");
    }

    json::Value finish(std::vector<std::string> more = {})
    {
        return LabCase::finish(std::move(more), [this](const Step& step) {
            technician.perform(step);
            dir.write("cable", std::to_string(technician.fitted()[Part::Cable]));
        });
    }
};

} // namespace lt::test
