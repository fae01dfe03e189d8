#pragma once

#include "safety/node_use.h"

#include <variant>

namespace lt {

/// The ids of the steps that keep a case from doing harm. Scripts rely on them.
namespace step_id {
inline constexpr std::string_view clearCounter = "clear-counter";
inline constexpr std::string_view drainNode = "drain-node";
inline constexpr std::string_view fabricMounts = "fabric-mounts";
inline constexpr std::string_view jobsRunning = "jobs-running";
inline constexpr std::string_view loginOnLink = "login-on-link";
inline constexpr std::string_view nodeUnchecked = "node-unchecked";
inline constexpr std::string_view peerJobsRunning = "peer-jobs-running";
inline constexpr std::string_view sharedModule = "shared-module";
inline constexpr std::string_view subnetManager = "subnet-manager";
inline constexpr std::string_view switchLink = "switch-link";
inline constexpr std::string_view wrongCable = "wrong-cable";
} // namespace step_id

/// What a case does that others can feel.
enum class Act { Load, Pull };

struct WaitForDrain {
    std::string text; ///< "Waiting for 2 jobs on node02 to end"
};

struct Refusal {
    std::string why; ///< A sentence.
};

/// What stands in the way: a question that needs a yes, a wait, or a no that was given.
using Concern = std::variant<Step, WaitForDrain, Refusal>;

/// The first concern, from what the node last said. Whatever concerns load concerns a pull too.
std::optional<Concern> concernAbout(Act act, const CaseRecord& record);

/// No job is known on the node or its peer. One that may be disturbed counts too.
bool nodesAreIdle(const CaseRecord& record);

/// Whether the node now shows that a waiting step has been seen to: the jobs are gone, or it is drained.
bool nodeShowsStep(const CaseRecord& record, const Step& step);

} // namespace lt
