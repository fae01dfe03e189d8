#pragma once

// The links beside the one under test: which share its plug, and which went down by mistake.

#include "casefile/case_record.h"

namespace lt {

using OtherLink = event::OtherLinkChanged;

/// The node that a switch's port leads to, which describes itself as "NAME" or "NAME DEVICE".
std::string nodeIn(const std::string& description);
/// "leaf1 port 3 (to node03)"; "node02 eth1".
std::string otherLinkText(const CaseRecord& record, const OtherLink& link);

/// The first description that lists the switch's ports, if any does.
const LinkDescription& linkWithSwitchPorts(const CaseRecord& record);
/// The same for all ports of the switch that share a twin-port cage or a split port.
std::string cageOf(const CaseRecord& record, int port);

/// The other links in the cage or splitter of one of the switch's ports, each as a phrase.
std::vector<std::string> linksInCageOf(const CaseRecord& record, int number);

/// Those that go down with this link's plug at the switch, each as a phrase.
std::vector<std::string> linksSharingThePlug(const CaseRecord& record);

/// The switch's links that are up, and that the present step gives no reason to go down.
std::vector<OtherLink> bystandersAtSwitch(const CaseRecord& record);

/// A script that prints the state of the node's other ports. It waits, for some seconds at most, until that
/// differs from `known`, its own last output.
std::string otherPortsScript(const Endpoint& nearEnd, const std::string& known);
std::vector<OtherLink> otherPortsIn(std::string_view output, const std::string& node);

/// Those that went down during a step, and haven't been seen to come back.
std::vector<Timed<OtherLink>> linksStillDown(const CaseRecord& record);

/// What to tell the technician at once, as a sentence. Empty where no link is down that they
/// haven't been asked about.
std::string wrongCableAlarm(const CaseRecord& record);

} // namespace lt
