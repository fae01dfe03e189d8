#pragma once

// The lines and words that a report's text and its PDF share.

#include "report/report.h"

namespace lt {

/// Those of `pieces` that aren't empty.
std::string joined(const std::vector<std::string>& pieces, std::string_view separator);

std::string simulatedWarning();
std::string maintainersNoteTitle();

/// "observed" or "stated".
std::string basisText(Basis basis);

/// "Fault present", "Clean", "Proves nothing" or "Unfinished".
std::string outcomeText(const ReportTrial& trial);

/// "RMA request, case K7-42".
std::string runningTitle(const Report& report);

/// "Case K7-42, opened 2031-03-04 12:00:00 UTC".
std::string caseLine(const Report& report);

/// "RMA request", "RMA request 1 of 2".
std::string requestTitle(const Report& report, const PartToReturn& item);

/// "Confidence 99.3%. Issued 2031-03-04 12:05:27 UTC."; empty while the case is open.
std::string verdictLine(const Report& report);

/// The symptom and when it was first seen, as far as they are known.
std::vector<ReportField> symptomFields(const Report& report);

/// Names the spares that proved faulty; empty where none did.
std::string badSparesLine(const Report& report);

/// What a reader must know of how the report was made, a sentence each: by phone, masked. May be empty.
std::string caveatLine(const Report& report);

/// Says whose template a request follows, and that no vendor has approved it; empty where it follows none.
std::string templateLine(const PartToReturn& item);

/// Which versions of LinkTriage recorded the case and wrote the report.
std::string versionLine(const Report& report);

/// "Photo 2, added 2031-03-04 12:09:00 UTC: The label".
std::string photoLine(const Timed<event::Photo>& photo);

/// A field's value with its remark; empty where it is a blank.
std::string fieldText(const ReportField& field);

} // namespace lt
