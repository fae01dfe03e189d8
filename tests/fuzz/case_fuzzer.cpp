// Whatever opens as a case must be safe to show, report on and reason about.

#include "base/json.h"
#include "casefile/case_file.h"
#include "report/report_json.h"
#include "report/report_text.h"
#include "safety/close_out.h"
#include "safety/concerns.h"
#include "safety/other_links.h"
#include "wizard/next_move.h"
#include "wizard/trial_text.h"
#include "wizard/verdict_text.h"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace lt;
    const auto record = caseFrom({reinterpret_cast<const char*>(data), size}, "case");
    if (!record)
        return 0;
    const Report report = reportOf(*record);
    json::parse(reportJson(report)); // throws where it is no JSON
    if (reportText(report).find('\x1B') != std::string::npos)
        std::abort();
    closeOutOf(*record);
    wrongCableAlarm(*record);
    for (const Trial& trial : record->trials)
        resultText(*record, trial);
    if (!record->current)
        return 0;
    concernAbout(Act::Pull, *record);
    const Reasoning reasoning(*record);
    nextMove({*record,
              reasoning,
              {},
              {claimOf(*record)},
              {.now = record->lastAt + Seconds(600), .inContact = true, .steadyFor = Seconds(600)}});
    verdictFor(*record, reasoning, reasoning.investigation().conclusionSoFar());
    return 0;
}
