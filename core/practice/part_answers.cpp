#include "practice/part_answers.h"

#include "link/part_query.h"

#include <fmt/format.h>

namespace lt {
namespace {

std::string field(std::string_view key, const std::string& value)
{
    return fmt::format("{:<35}: {}\n", key, value);
}

std::string moduleInfo(const SimulatedLink& link, End end)
{
    std::string text = "\nModule Info\n-----------\n" + field("Vendor Name", "Practice rack");
    const auto light = link.light();
    if (!light) {
        return text + field("Cable Type", "Passive copper cable") +
               field("Vendor Part Number", "SIM-COPPER-2M") +
               field("Vendor Serial Number",
                     fmt::format("SIM-C{}-{}", 5520 + link.fitted(Part::Cable), end == End::Near ? 1 : 2));
    }
    const int serial =
        end == End::Near ? 7100 + link.fitted(Part::HostModule) : 7300 + link.fitted(Part::SwitchModule);
    const auto power = [](const std::vector<double>& lanes, double lowest) {
        return fmt::format("{:.3f} [{}..5]", fmt::join(lanes, ","), lowest);
    };
    return text + field("Cable Type", "Optical Module (separated)") +
           field("Vendor Part Number", "SIM-OPTIC-SR4") +
           field("Vendor Serial Number", fmt::format("SIM-M{}", serial)) +
           field("Rx Power Current [dBm]", power(light->receivedDbm, light->lowestReceivedDbm)) +
           field("Tx Power Current [dBm]", power(light->sentDbm, light->lowestSentDbm));
}

} // namespace

std::string partQueryOutput(const SimulatedLink& link)
{
    const Identity adapter = link.nearEnd().identity;
    return fmt::format(
        "{}\n\tCapabilities: [48] Vital Product Data\n\t\tRead-only fields:\n\t\t\t[PN] Part number: {}\n"
        "\t\t\t[SN] Serial number: {}\n\t\tEnd\n{}\n{}{}\n{}",
        part_query::adapterHeading, adapter.partNumber, adapter.serial, part_query::endHeading[End::Near],
        moduleInfo(link, End::Near), part_query::endHeading[End::Far], moduleInfo(link, End::Far));
}

} // namespace lt
