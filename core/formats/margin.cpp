#include "formats/margin.h"

#include <algorithm>

namespace lt::formats {
namespace {

Grade gradeLane(const PortReport& port, const Gauge& light, const Gauge& otherWay, std::size_t lane)
{
    const auto dbm = light.lanes[lane];
    if (!dbm || port.physicalState == "disabled")
        return Grade::Unknown;
    if (!isDark(dbm))
        return light.high && dbm > light.high ? Grade::High
               : !light.low                   ? Grade::Unknown
               : dbm < light.low              ? Grade::Low
                                              : Grade::Within;
    const bool down = port.link.state == PortState::Down;
    // No light at all on a link that is up means that there is no sensor. Many modules have none for sent
    // light.
    if (std::ranges::all_of(light.lanes, isDark))
        return port.link.state == PortState::Active || (&light == &port.module.sentDbm && !down)
                   ? Grade::Unknown
                   : Grade::Low;
    // Tools list eight lanes for a module that has four.
    if (lane < otherWay.lanes.size() && isDark(otherWay.lanes[lane]))
        return Grade::Unused;
    return down ? Grade::Low : Grade::Doubtful;
}

/// 0 where neither the code's name nor the histogram's length tells.
int repairableSymbols(const PortReport& port)
{
    if (port.config.fec == "rs528" || port.config.fec == "llrs")
        return 7;
    return port.config.fec == "rs544" || port.margin.histogram.back().to > 7 ? 15 : 0;
}

} // namespace

MarginGrade gradeMargin(const PortReport& port)
{
    MarginGrade grade;
    const Module& module = port.module;
    for (std::size_t lane = 0; module.copper != true && lane < module.receivedDbm.lanes.size(); ++lane)
        grade.received.push_back(gradeLane(port, module.receivedDbm, module.sentDbm, lane));
    for (std::size_t lane = 0; module.copper != true && lane < module.sentDbm.lanes.size(); ++lane)
        grade.sent.push_back(gradeLane(port, module.sentDbm, module.receivedDbm, lane));

    for (const FecBin& bin : port.margin.histogram)
        if (bin.count > 0) {
            grade.worst = bin.from;
            grade.worstCount = bin.count;
        }
    grade.repairable = port.margin.histogram.empty() ? 0 : repairableSymbols(port);
    if (grade.repairable == 0)
        return grade;
    // Of 15 symbols, SONiC's link test allows 6, and we allow 9. A shorter code gets the same shares.
    const int mostHealthy = grade.repairable == 15 ? 6 : 3;
    grade.mostAllowed = grade.repairable == 15 ? 9 : 4;
    grade.codewords = grade.worst > grade.mostAllowed ? Grade::High
                      : grade.worst > mostHealthy     ? Grade::Doubtful
                                                      : Grade::Within;
    return grade;
}

} // namespace lt::formats
