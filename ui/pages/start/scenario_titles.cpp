#include "pages/start/scenario_titles.h"

#include "base/i18n.h"
#include "plots/shown_text.h"

#include <array>

namespace lt {

QString scenarioTitle(std::string_view name)
{
    constexpr auto titles = std::to_array<std::pair<std::string_view, const char*>>({
        {"bad-cable", i18nLater("Bad cable")},
        {"bad-port", i18nLater("Bad port")},
        {"bad-nic", i18nLater("Bad adapter")},
        {"dirty-connector", i18nLater("Dirty connector")},
        {"healthy", i18nLater("Healthy link")},
        {"intermittent-cable", i18nLater("Intermittent cable")},
        {"stubborn-contact", i18nLater("Stubborn contact")},
        {"bad-spare", i18nLater("Bad spare")},
        {"two-faults", i18nLater("Two faults")},
        {"no-spare-adapter", i18nLater("No spare adapter")},
        {"no-spares", i18nLater("No spares")},
        {"bad-module", i18nLater("Bad module")},
        {"bad-fibre", i18nLater("Bad fibre")},
        {"busy-node", i18nLater("Busy node")},
        {"weak-lane", i18nLater("Weak lane")},
        {"error-bursts", i18nLater("Error bursts")},
        {"nightly-drops", i18nLater("Drops at night")},
        {"link-down", i18nLater("Link down")},
        {"flapping", i18nLater("Link keeps dropping")},
        {"narrow-link", i18nLater("Lost lanes")},
        {"slow-link", i18nLater("Slow link")},
        {"congestion", i18nLater("Congestion")},
        {"partition", i18nLater("Wrong partition")},
        {"mtu-mismatch", i18nLater("MTU mismatch")},
        {"fec-mismatch", i18nLater("FEC mismatch")},
        {"upstream", i18nLater("Fault on another link")},
        {"pcie", i18nLater("Bad PCIe seating")},
        {"software", i18nLater("Software bug")},
        {"host-stalls", i18nLater("Node stalls")},
        {"corrected-errors", i18nLater("Corrected errors")},
        {"mystery", i18nLater("Mystery")},
    });
    for (const auto& [each, title] : titles)
        if (each == name)
            return displayed(translated(title));
    return displayed(name);
}

} // namespace lt
