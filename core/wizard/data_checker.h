#pragma once

#include "wizard/recorder.h"

namespace lt {

/// Runs a case's MPI check, a script at a time. What has run is in the record, so a reopened case
/// goes on from there.
class DataChecker {
public:
    /// Starts the check if it is `due`, and carries on one that has started.
    void advance(Recorder& recorder, Rack& rack, bool due);
    void take(Recorder& recorder, news::ToolRan ran);

    bool running() const { return m_running.has_value(); }

private:
    std::optional<ToolRequest> m_running;
};

/// Whether the case is to have a data check, and has no result yet.
bool dataCheckIsOwed(const CaseRecord& record);

/// Whether the data check may have kept the host busy at that time.
bool duringDataCheck(const CaseRecord& record, Instant at);

} // namespace lt
