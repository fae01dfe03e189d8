#pragma once

#include "wizard/reasoning.h"

namespace lt {

// What the link's own behaviour says about the technician's steps.

/// The last physical step that was done, or null.
const StepRecord* lastHandling(const CaseRecord& record);

/// Whether a Confirm step with this id was asked since the link was last handled.
bool askedSinceHandling(const CaseRecord& record, std::string_view id);

/// The trials run since the link was last handled.
int trialsSinceHandling(const CaseRecord& record);

/// Whether the link has done what this step would make it do: moved to the port, or dropped and
/// come back. A link that drops by itself proves nothing by dropping.
bool linkShowsStep(const CaseRecord& record, const StepRecord& step, const Symptoms& symptoms);

/// Where the link is on another port of its switch than the steps say: what is really fitted.
std::optional<event::Corrected> correctionFor(const CaseRecord& record);

/// The far end, where it is not on the switch that the case began with.
std::optional<Endpoint> foreignFarEnd(const CaseRecord& record);

/// A sentence, where the link is down or degraded in a way that it wasn't before; otherwise empty.
std::string newLinkTrouble(const CaseRecord& record, const Symptoms& symptoms);

} // namespace lt
