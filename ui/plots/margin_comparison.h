#pragma once

#include "casefile/case_record.h"
#include "link/fec_counts.h"

namespace lt {

/// What error correction did in one trial, for each second of it.
struct TrialMargin {
    int number = 0;
    std::string name;
    FecCounts perSecond;
    bool poor = false;

    bool operator==(const TrialMargin&) const = default;
};

/// Before and after, at the end that has had the least margin.
struct MarginComparison {
    std::string endName;
    int repairable = 0;
    bool onlyTailIsPoor = false;     ///< In the worse trial.
    int laneCount = 0;               ///< Zero where the port doesn't count by lane.
    std::vector<TrialMargin> trials; ///< One or two, the worse first.

    bool hasHistogram() const;
    bool operator==(const MarginComparison&) const = default;
};

/// The worst trial against the latest. Where the latest is poor too, it stands against the best. Nothing
/// where no trial was poor, or the port has neither lanes nor a histogram.
std::optional<MarginComparison> marginComparisonOf(const CaseRecord& record);

} // namespace lt
