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

void addCounterFindings(std::vector<Finding>& findings, const Port& port, const Limits& limits);

/// Bit error rates, lanes, the FEC histogram and the module. `findings` holds this port's alone.
void addSignalFindings(std::vector<Finding>& findings, const Port& port, const Limits& limits);

/// State, width, speed, firmware's own diagnosis and the kernel's log. `fastestLaneMbps` is the best that
/// another port of the same switch reaches.
void addLinkFindings(std::vector<Finding>& findings, const Port& port, int fastestLaneMbps);

} // namespace lt::reading
