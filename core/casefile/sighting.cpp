#include "casefile/sighting.h"

#include "formats/margin.h"
#include "link/part_query.h"

namespace lt {
namespace {

formats::PortReport sectionOf(std::string_view output, std::string_view heading)
{
    const auto start = output.find(heading);
    if (start == std::string_view::npos)
        return {};
    const auto rest = output.substr(start + heading.size());
    return formats::onePort(formats::parse(rest.substr(0, rest.find("\n==== "))));
}

} // namespace

std::string cableSerialStem(const std::string& serial)
{
    const bool marksAnEnd = serial.size() > 4 && serial[serial.size() - 2] == '-' &&
                            std::string_view("12AB").find(serial.back()) != std::string_view::npos;
    return marksAnEnd ? serial.substr(0, serial.size() - 2) : serial;
}

Sighting sightingIn(std::string_view output)
{
    Sighting seen{.adapter = sectionOf(output, part_query::adapterHeading).endpoint.identity};
    for (const End end : valuesOf<End>())
        seen.ends[end] = sectionOf(output, part_query::endHeading[end]);
    return seen;
}

Identity Sighting::identityOf(Part part, bool optics) const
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

bool Sighting::showsOptics() const
{
    return ends[End::Near].module.separable.value_or(false) ||
           ends[End::Far].module.separable.value_or(false);
}

PerEnd<MarginGrade> Sighting::margin() const
{
    return {{formats::gradeMargin(ends[End::Near]), formats::gradeMargin(ends[End::Far])}};
}

} // namespace lt
