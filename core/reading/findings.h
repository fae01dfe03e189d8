#pragma once

#include "reading/explanation.h"

namespace lt::reading {

/// What to do next, where several findings share it.
namespace advice {
std::string cool();
std::string isolate();
std::string reseat();
std::string watch();
} // namespace advice

/// The bit error rates that a port may show. Where its kind isn't known, the loosest that might apply.
struct BitErrorLimits {
    double afterCorrection = 0;
    double corrected = 0;
};
BitErrorLimits bitErrorLimitsFor(const formats::PortReport& port, const Limits& limits);

/// The rate that uncorrected errors may reach, which is higher where the link sends damaged blocks again.
double effectiveLimitFor(const formats::PortReport& port, const Limits& limits);

/// What the ports like this one have.
struct Fellows {
    int fastestLaneMbps = 0;                     ///< On its switch.
    std::optional<std::uint64_t> usualLinkDowns; ///< On its switch.
    std::optional<double> usualGigabits;         ///< On the same port of at least half the hosts.
    bool ofMostHosts = false;
};
std::vector<Fellows> fellowsOf(const std::vector<Port>& ports);

void addCounterFindings(std::vector<Finding>& findings, const Port& port, const Fellows& fellows,
                        const Limits& limits);

/// Bit error rates, lanes, the FEC histogram and the module. `findings` holds this port's alone.
void addSignalFindings(std::vector<Finding>& findings, const Port& port, const Limits& limits);

/// State, width, speed, PCIe, firmware's own diagnosis and the kernel's log.
void addLinkFindings(std::vector<Finding>& findings, const Port& port, const Fellows& fellows);

void addLatencyFinding(Explanation& explanation);
void addBandwidthFindings(Explanation& explanation);
/// Adds the ports that only a program's error names, too.
void addTimeoutFindings(Explanation& explanation);

/// Gives every finding its command, and its case where one can start.
void addNextSteps(Explanation& explanation);

} // namespace lt::reading
