#pragma once

#include "wizard/case_session.h"

#include <QStringList>

namespace lt {

/// What the chosen port's counters and log tell of the time before the case: drops, and the raw bit error
/// rate. Empty until its link is described.
QStringList linkPastText(const CaseSession& session, const PortSummary& port);

} // namespace lt
