#pragma once

#include "casefile/case_record.h"
#include "link/port_label.h"

namespace lt {

/// The near end is a switch's port too, and stands where the adapter would: Part::Nic.
bool betweenSwitches(const CaseRecord& record);

/// Whether that place of this link is a port of a switch, and not an adapter, a cable or a module.
bool isSwitchPort(const CaseRecord& record, Part part);

/// A kind of part as this link has it: "cable" or "fibre", "switch port" or "peer's adapter".
std::string partNoun(const CaseRecord& record, Part part);

/// What goes back to the vendor for a bad port: "line card" on Myrinet, otherwise "switch or line card".
std::string returnedForPort(const CaseRecord& record);

/// One unit, to use inside a sentence: "the original cable", "spare cable 1", "leaf1 port 5".
std::string unitText(const CaseRecord& record, Unit unit);

PortLabel farPortLabel(const CaseRecord& record, int logicalPort);

/// A port of the far end as it is printed there: "port 5", "port 3/1 (logical 5)", "port swp5".
std::string farPortText(const CaseRecord& record, int logicalPort);

/// What is printed beside a switch port unit, as read, typed or listed in the inventory; or empty.
std::string portLabelOfUnit(const CaseRecord& record, int unit);

/// A switch port unit as its port: by farPortText, or as a person named it. Empty where neither is known.
std::string portTextOfUnit(const CaseRecord& record, int unit);

/// All that is known of who made a unit. Empty fields are unknown.
Identity identityOf(const CaseRecord& record, Unit unit);

/// The GUID of an adapter, the peer's included. Empty where unknown, and for any other part.
std::string guidOf(const CaseRecord& record, Unit unit);

/// Whether `farEnd` is on another switch than the case began with.
bool isOtherSwitch(const CaseRecord& record, const std::optional<Endpoint>& farEnd);

/// An end's short name for a legend or a column: "node02", "leaf1", or "far end" where unknown.
std::string endText(const CaseRecord& record, End end);

/// What the node said of itself and its tools when its parts were first read.
std::vector<NodeFact> nodeFactsOf(const CaseRecord& record);

/// Empty where the node didn't say.
std::string nodeFact(const CaseRecord& record, std::string_view name);

/// "rack R12, U31"; empty where unknown.
std::string placeText(const Place& place);

/// "Note from noc: ...", "noc asks for a step: Fit spare cable 1. ...". It doesn't tell the answer.
std::string messageText(const CaseRecord& record, const Message& message);

/// As a sentence.
std::string hindranceText(Hindrance why);

} // namespace lt
