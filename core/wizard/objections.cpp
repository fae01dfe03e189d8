#include "wizard/objections.h"

#include "casefile/trial_results.h"
#include "wizard/ethernet_switch.h"

namespace lt {
namespace {

/// A quiet link is not proven healthy.
bool quietProvesNothing(const CaseRecord& record, const Reasoning& reasoning)
{
    if (dataWasWrong(record) && !explainsTrouble(reasoning.otherCauses()))
        return true;
    const bool wrongWithNoLink =
        record.dataCheck && record.dataCheck->result == DataCheck::Result::WrongOnOneHost;
    return !wrongWithNoLink && (!reasoning.blindSpot().empty() || troubledLately(record, reasoning));
}

} // namespace

bool troubledLately(const CaseRecord& record, const Reasoning& reasoning)
{
    const DropAccount* account = prometheusAccount(record.history);
    return account && (account->droppedLately() || account->erredLately(healthyErrorsPerHour(record))) &&
           reasoning.investigation().log().now().watch.hours == 0;
}

bool dataWasWrong(const CaseRecord& record)
{
    return record.dataCheck && record.dataCheck->wrong();
}

std::optional<Conclusion> conclusionFromWrongData(const CaseRecord& record, const Reasoning& reasoning)
{
    const auto& causes = reasoning.otherCauses();
    if (causes.empty() || causes.front().cause != Cause::Software || reasoning.symptoms().any() ||
        (record.dataCheck->result == DataCheck::Result::WrongAcrossLink && !reasoning.blindSpot().empty()))
        return std::nullopt;
    return Conclusion{
        .kind = VerdictKind::NoFault, .confidence = noSecondFault, .suspicion = {.nothing = noSecondFault}};
}

move::Conclude heedingObjections(const CaseRecord& record, const Reasoning& reasoning, move::Conclude end)
{
    Conclusion& conclusion = end.conclusion;
    if (auto doubt = cutThroughDoubt(record, reasoning.symptoms(), conclusion); !doubt.empty())
        return {{.confidence = conclusion.confidence, .suspicion = conclusion.suspicion}, std::move(doubt)};
    // The belief ignores the size of a burst, but a link with a large one is not well.
    if (conclusion.callsLinkWell() && !record.trials.empty() && farOverLimit(record, record.trials.back()))
        conclusion.kind = VerdictKind::Inconclusive;
    if (conclusion.kind != VerdictKind::NoFault)
        return end;
    if (quietProvesNothing(record, reasoning)) {
        conclusion.kind = VerdictKind::Inconclusive;
    } else if (const auto& causes = reasoning.otherCauses(); !causes.empty()) {
        conclusion.kind = VerdictKind::NotHardware;
        conclusion.cause = causes.front().cause;
    }
    return end;
}

} // namespace lt
