#pragma once

#include "base/result.h"
#include "wizard/reasoning.h"

// What a technician can say besides yes and no: docs/corrections.md.
namespace lt {

/// What the hands did.
struct Work {
    enum class Kind { Nothing, Reseat, Fit, Reboot };

    Kind kind = Kind::Nothing;
    std::vector<Unit> units; ///< For Fit; at most one of each part.
    std::optional<int> port; ///< For Fit: the logical port that the link was moved to, in place of its unit.
};
constexpr auto namesOf(Work::Kind)
{
    return names("nothing", "reseat", "fit", "reboot");
}

namespace correction {

/// This was done just now, in place of the step or the trial under way.
struct Did {
    Work work;
};

/// This is what an earlier step really was. Nothing takes a no back.
struct Amend {
    int step = 0;
    Work work;
};

/// The last step with the hands that was answered didn't happen.
struct Undo {};

struct Cannot {
    std::optional<Hindrance> why;
};

struct OwnStep {
    Action action;
};

/// How many there are in all, those already used included.
struct Spares {
    EnumMap<Part, std::optional<int>> counts;
};

struct SoakMore {
    int seconds = 0; ///< 0 skips the rest of the soak.
};

/// After a verdict.
struct GoOn {};

} // namespace correction

using Correction =
    std::variant<correction::Did, correction::Amend, correction::Undo, correction::Cannot,
                 correction::OwnStep, correction::Spares, correction::SoakMore, correction::GoOn>;

inline constexpr int mostSoakSeconds = 24 * 3600;

/// The events that record it, or why it can't be. Any correction of a finished case withdraws the verdict.
Result<std::vector<EventKind>> eventsFor(const Correction& correction, const CaseRecord& record,
                                         const Reasoning& reasoning);

/// The short list to pick from, for a link that was made of `before`: each unit that the case knows, and a
/// new one of each part.
std::vector<Work> likelyWork(const CaseRecord& record, const Setup& before);

/// In a few words: "Fitted spare cable 2".
std::string workText(const CaseRecord& record, const Work& work);

bool canBeCorrected(const StepRecord& step);
/// Why step `number` can't have been `work`, as a sentence; empty where it can.
std::string obstacleToAmending(const CaseRecord& record, int number, const Work& work);

/// The steps that the technician could choose now.
std::vector<Action> ownSteps(const CaseRecord& record);

} // namespace lt
