#pragma once

#include "base/result.h"
#include "survey/ranking.h"

namespace lt::survey {

/// How a case on the link is opened.
struct CaseStart {
    std::string host;   ///< To log in to.
    std::string device; ///< Its name, or the adapter's or the switch's GUID.
    int port = 0;
};
Result<CaseStart> caseStartOf(const Ranking& ranking, const RankedLink& link);

} // namespace lt::survey
