#pragma once

// A node whose agent is protected by a key stays silent, counts a violation and may raise an alarm. So an
// agent that has refused is never asked again while this process lives. One thread must make all calls.

#include "probe/management.h"

#include <string>

namespace lt::probe {

bool hasRefused(const std::string& guid, Agent agent);
void noteRefusal(const std::string& guid, Agent agent);
/// Says that the performance agent of `device` has refused.
std::string refusedCountersText(const std::string& device);

/// Asks the performance or vendor agent of `node`, at its LID. Silence is a refusal only where the way there
/// is open and loses nothing; otherwise the agent is asked again, but more and more seldom.
DatagramPort::Arrival askIfAdmitted(const Management& management, const Get& get, const Endpoint& node);

} // namespace lt::probe
