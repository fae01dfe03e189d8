#pragma once

// For an index that keeps its summaries as JSON. Heavy: include it from source files only.

#include "base/json.h"
#include "records/condemned.h"

namespace lt::records {

void fields(auto& io, Condemned& bad)
{
    io("part", bad.part);
    io.defaulted("serial", bad.serial);
    io.defaulted("guid", bad.guid);
    io.defaulted("switch", bad.switchName);
    io("port", bad.port);
    io.defaulted("port_label", bad.portLabel);
    io("case", bad.caseId);
    io("case_opened_at", bad.caseOpenedAt);
    io("at", bad.at);
    io("unit_part", bad.unit.part);
    io.defaulted("unit", bad.unit.number);
    io.defaulted("vendor", bad.vendor);
    io.defaulted("part_number", bad.partNumber);
    io.defaulted("printed_serial", bad.printedSerial);
    io.defaulted("host", bad.host);
    io.defaulted("rack", bad.rack);
    io.defaulted("ticket", bad.ticket);
    io.defaulted("rma_number", bad.status.rmaNumber);
    io.defaulted("return_state", bad.status.state);
    io.defaulted("return_date", bad.status.changedOn);
}

} // namespace lt::records
