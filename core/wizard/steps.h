#pragma once

#include "wizard/reasoning.h"

namespace lt {

/// The ids of Confirm steps. Scripts rely on them.
namespace step_id {
inline constexpr std::string_view backToBack = "back-to-back";
inline constexpr std::string_view borrowNeighbour = "borrow-neighbour";
inline constexpr std::string_view checkPlugs = "check-plugs";
inline constexpr std::string_view counterStuck = "counter-stuck";
inline constexpr std::string_view wrongSwitch = "wrong-switch";
} // namespace step_id

// The words of each step. Steps get their number when they are asked.
Step stepFor(const CaseRecord& record, const Reasoning& reasoning, const Action& action);
Step backToBackStep(const CaseRecord& record);
Step borrowNeighbourStep(const CaseRecord& record);
Step checkPlugsStep(const std::string& trouble);
Step counterStuckStep(const CaseRecord& record, const StuckCounter& stuck);
Step wrongSwitchStep(const CaseRecord& record, const Endpoint& found);

} // namespace lt
