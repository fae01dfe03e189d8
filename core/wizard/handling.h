#pragma once

#include "base/result.h"
#include "wizard/reasoning.h"

namespace lt {

// What the link's own behaviour says about the technician's steps.

/// The last physical step that was done, or null.
const StepRecord* lastHandling(const CaseRecord& record);

/// Whether a Confirm step with this id was asked since the link was last handled.
bool askedSinceHandling(const CaseRecord& record, std::string_view id);

/// The trials run since the link was last handled.
int trialsSinceHandling(const CaseRecord& record);

/// Whether a new far port, GUID or serial number proves the step. A link that drops and returns proves
/// nothing: the same cable may have gone back in.
bool stepIsObserved(const CaseRecord& record, const StepRecord& step);

/// While a step waits: a sentence where the link has come up on a port, or with a part, that wasn't asked
/// for.
std::string unaskedChangeAlarm(const CaseRecord& record);

/// Where the adapter's GUID shows another one than the steps say: what is really fitted.
std::optional<Setup> setupByGuid(const CaseRecord& record);

/// Where `found`, which a login led to, is not the link that the case is about.
std::optional<Problem> otherMachineIn(const LinkDescription& found, const CaseRecord& record);

/// The last far end that was seen.
std::optional<Endpoint> lastFarEnd(const CaseRecord& record);

/// Where the link is on another port of its switch than the steps say: what is really fitted.
std::optional<event::Corrected> correctionFor(const CaseRecord& record);

/// The far end, where it is not on the switch that the case began with.
std::optional<Endpoint> foreignFarEnd(const CaseRecord& record);

/// Says that the link is on another switch.
std::string wrongSwitchText(const Endpoint& found);

/// A sentence, where the link is down or degraded in a way that it wasn't before; otherwise empty.
std::string newLinkTrouble(const CaseRecord& record, const Symptoms& symptoms);

} // namespace lt
