#include "casefile/part_inspection.h"

#include "formats/margin.h"

namespace lt {

std::string cableSerialStem(const std::string& serial)
{
    const bool marksAnEnd = serial.size() > 4 && serial[serial.size() - 2] == '-' &&
                            std::string_view("12AB").find(serial.back()) != std::string_view::npos;
    return marksAnEnd ? serial.substr(0, serial.size() - 2) : serial;
}

Identity PartsRead::identityOf(Part part, bool optics) const
{
    const Identity& nearModule = ends[End::Near].module.identity;
    const Identity& farModule = ends[End::Far].module.identity;
    switch (part) {
    case Part::Nic:
        return adapter;
    case Part::SwitchPort:
        return ends[End::Far].endpoint.identity;
    case Part::Cable:
        return optics ? Identity() : nearModule == Identity() ? farModule : nearModule;
    case Part::HostModule:
        return optics ? nearModule : Identity();
    case Part::SwitchModule:
        return optics ? farModule : Identity();
    }
    return {};
}

bool PartsRead::showsOptics() const
{
    return ends[End::Near].module.separable.value_or(false) ||
           ends[End::Far].module.separable.value_or(false);
}

PerEnd<MarginGrade> PartsRead::margin() const
{
    return {{formats::gradeMargin(ends[End::Near]), formats::gradeMargin(ends[End::Far])}};
}

} // namespace lt
