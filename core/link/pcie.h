#pragma once

// The adapter's link to its host.

#include <cstdint>
#include <optional>
#include <string>

namespace lt {

struct PcieRate {
    int lanes = 0;
    int megatransfers = 0; ///< A second, on each lane: 16,000 for PCIe 4.0.

    /// Without the line code, but with the packets' headers.
    double gigabitsPerSecond() const;
    bool operator==(const PcieRate&) const = default;
};

/// "x16 at 16 GT/s".
std::string pcieRateText(const PcieRate& rate);

struct PcieLink {
    std::string address; ///< The adapter's: "0000:41:00.0".
    PcieRate rate;
    PcieRate adapterCan;
    std::optional<PcieRate> slotCan;
    std::optional<PcieRate> above; ///< The slowest link between the slot and the CPU, where there is one.
    /// Since the boot, at both ends of the adapter's link. Nothing where the kernel counts none (AER).
    std::optional<std::uint64_t> correctedErrors;
    std::optional<std::uint64_t> uncorrectedErrors;

    /// The most that the whole way to the CPU can carry.
    double gigabitsPerSecond() const;
    bool operator==(const PcieLink&) const = default;
};

/// Why PCIe carries less than a network link. ByDesign: the adapter offers no more, as with Socket Direct.
enum class PcieLimit { None, ByDesign, Slot, Training, Above };

PcieLimit limitOf(const PcieLink& pcie, double linkGigabits);

/// The PCIe link's rate and, where it holds the network link back, why. Whole sentences.
std::string pcieText(const PcieLink& pcie, std::optional<double> linkGigabits);

/// What to do about it; empty where nothing is wrong.
std::string adviceOn(const PcieLink& pcie, PcieLimit limit);

} // namespace lt
