#pragma once

// A node whose agent is protected by a key stays silent, counts a violation and may raise an alarm. So an
// agent that has refused is never asked again while this process lives. One thread must make all calls.

#include "probe/management.h"

#include <string>

namespace lt::probe {

bool hasRefused(const std::string& guid, Agent agent);
void noteRefusal(const std::string& guid, Agent agent);
/// Says why the performance agent of a node that has refused gives no counters.
std::string refusedCountersText(const std::string& guid, const std::string& name);

/// Has datagrams to that node go by a partition that it shares with the local port. Where it shares none, its
/// agents count as having refused, and this is false.
bool choosePartition(const Management& management, const std::string& guid, int lid,
                     const PerEnd<protocol::PartitionKeys>& tables);

/// Asks the performance or vendor agent of `node`, at its LID. Silence is a refusal only where the way there
/// is open and loses nothing; otherwise the agent is asked again, but more and more seldom.
Arrival askIfAdmitted(const Management& management, const Get& get, const Endpoint& node);

} // namespace lt::probe
