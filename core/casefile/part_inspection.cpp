#include "casefile/part_inspection.h"

namespace lt {
namespace {

/// Only lanes that have both a value and a limit can be judged.
std::vector<double> judgedLanes(const formats::Gauge& gauge)
{
    std::vector<double> lanes;
    for (const auto& lane : gauge.lanes)
        if (lane && gauge.low)
            lanes.push_back(*lane);
    return lanes;
}

} // namespace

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

std::optional<PerEnd<ModuleLight>> PartsRead::light() const
{
    PerEnd<ModuleLight> both;
    for (const End end : valuesOf<End>()) {
        const formats::Module& module = ends[end].module;
        if (module.copper != true)
            both[end] = {judgedLanes(module.sentDbm), judgedLanes(module.receivedDbm),
                         module.sentDbm.low.value_or(0), module.receivedDbm.low.value_or(0)};
    }
    return both[End::Near].receivedDbm.empty() && both[End::Far].receivedDbm.empty() ? std::nullopt
                                                                                     : std::optional(both);
}

} // namespace lt
