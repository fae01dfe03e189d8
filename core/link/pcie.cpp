#include "link/pcie.h"

#include "base/i18n.h"

#include <algorithm>
#include <cmath>

namespace lt {

double PcieRate::gigabitsPerSecond() const
{
    const double code = megatransfers <= 5'000 ? 8 / 10.0 : megatransfers <= 32'000 ? 128 / 130.0 : 1;
    return 1e-3 * lanes * megatransfers * code;
}

std::string pcieRateText(const PcieRate& rate)
{
    const int tenths = rate.megatransfers / 100;
    return i18nc("a PCIe link's lanes and speed", "x%1 at %2 GT/s", rate.lanes,
                 tenths % 10 == 0 ? std::to_string(tenths / 10)
                                  : i18nc("a decimal fraction", "%1.%2", tenths / 10, tenths % 10));
}

double PcieLink::gigabitsPerSecond() const
{
    return std::min(rate.gigabitsPerSecond(), above.value_or(rate).gigabitsPerSecond());
}

PcieLimit limitOf(const PcieLink& pcie, double linkGigabits)
{
    if (pcie.gigabitsPerSecond() >= linkGigabits)
        return PcieLimit::None;
    if (pcie.gigabitsPerSecond() < pcie.rate.gigabitsPerSecond())
        return PcieLimit::Above;
    if (pcie.rate == pcie.adapterCan)
        return PcieLimit::ByDesign;
    const PcieRate slot = pcie.slotCan.value_or(pcie.adapterCan);
    const PcieRate both{std::min(slot.lanes, pcie.adapterCan.lanes),
                        std::min(slot.megatransfers, pcie.adapterCan.megatransfers)};
    return pcie.rate == both ? PcieLimit::Slot : PcieLimit::Training;
}

std::string pcieText(const PcieLink& pcie, std::optional<double> linkGigabits)
{
    std::string runs = i18n("The adapter's PCIe link (%1) runs %2.", pcie.address, pcieRateText(pcie.rate));
    if (!linkGigabits)
        return runs;
    const std::string tooLittle = i18n("PCIe carries at most %1 Gb/s of the link's %2 Gb/s.",
                                       std::lround(pcie.gigabitsPerSecond()), std::lround(*linkGigabits));
    const std::string adapterCan = pcieRateText(pcie.adapterCan);
    std::string why;
    switch (limitOf(pcie, *linkGigabits)) {
    case PcieLimit::None:
        return runs + " " + i18n("That is enough for the link's %1 Gb/s.", std::lround(*linkGigabits));
    case PcieLimit::ByDesign:
        why = i18n("The adapter offers no more on this PCIe link.");
        break;
    case PcieLimit::Slot:
        why = i18n("The adapter can run %1, but its slot offers only %2.", adapterCan,
                   pcieRateText(pcie.slotCan.value_or(pcie.rate)));
        break;
    case PcieLimit::Training:
        why = i18n("The adapter can run %1, and the slot doesn't explain the difference.", adapterCan);
        break;
    case PcieLimit::Above:
        why = i18n("A PCIe link between the slot and the CPU runs only %1.",
                   pcieRateText(pcie.above.value_or(pcie.rate)));
        break;
    }
    return runs + " " + why + " " + tooLittle;
}

std::string adviceOn(const PcieLink& pcie, PcieLimit limit)
{
    switch (limit) {
    case PcieLimit::Slot:
        return i18n("Move the adapter to a slot that offers %1. A new cable won't help.",
                    pcieRateText(pcie.adapterCan));
    case PcieLimit::Training:
        return i18n(
            "Shut the node down, and reseat the adapter and its riser. Check the slot's wiring in the "
            "server's manual, and its width and speed in the BIOS. A new cable won't help.");
    case PcieLimit::Above:
        return i18n("Check the riser and the PCIe switch above the slot, or use a slot that is wired to the "
                    "CPU. A new cable won't help.");
    case PcieLimit::None:
    case PcieLimit::ByDesign:
        break;
    }
    return {};
}

} // namespace lt
