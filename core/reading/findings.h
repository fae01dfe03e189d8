#pragma once

#include "reading/explanation.h"

namespace lt::reading {

/// What to do next, where several findings share it.
namespace advice {
inline constexpr std::string_view isolate = "Read the counters at both ends again after some minutes of "
                                            "traffic. If they rise, clean and reseat both ends, "
                                            "then swap the cable, then move to another switch port, testing "
                                            "after each step; a LinkTriage case walks through this.";
inline constexpr std::string_view reseat =
    "Clean and reseat both ends. If that doesn't help, swap the cable, then move to another switch port, "
    "testing after each step.";
inline constexpr std::string_view watch =
    "Take a second reading after some minutes of traffic, and read both together.";
inline constexpr std::string_view settings = "Compare the settings of both ends. A new part won't help.";
} // namespace advice

/// The bit error rates that a port may show. Where its kind isn't known, the loosest that might apply.
struct BitErrorLimits {
    double afterCorrection = 0;
    double corrected = 0;
};
BitErrorLimits bitErrorLimitsFor(const formats::PortReport& port, const Limits& limits);

/// The rate that uncorrected errors may reach, which is higher where the link sends damaged blocks again.
double effectiveLimitFor(const formats::PortReport& port, const Limits& limits);

void addCounterFindings(std::vector<Finding>& findings, const Port& port, const Limits& limits);

/// Bit error rates, lanes, the FEC histogram and the module. `findings` holds this port's alone.
void addSignalFindings(std::vector<Finding>& findings, const Port& port, const Limits& limits);

/// State, width, speed, firmware's own diagnosis and the kernel's log. `fastestLaneMbps` is the best that
/// another port of the same switch reaches.
void addLinkFindings(std::vector<Finding>& findings, const Port& port, int fastestLaneMbps);

} // namespace lt::reading
