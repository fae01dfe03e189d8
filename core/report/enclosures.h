#pragma once

#include "casefile/case_record.h"
#include "report/zip_archive.h"

namespace lt {

/// "photos/photo-2.jpg".
std::string photoFileName(const event::Photo& photo);

/// What each tool printed, unchanged, under tools/, with an index of their commands and times.
std::vector<ArchivedFile> toolOutputFiles(const CaseRecord& record);

/// A name for a report's file, without its extension: "rma-K7-42-node02-HD-20417", with "practice-" before
/// it for a practice case. A masked report's has no host.
std::string reportFileStem(const CaseRecord& record, bool masked);

/// A name for one of a return's cases, inside its PDF or zip: "case-01-K7-42".
std::string enclosureName(const CaseRecord& record, std::size_t number);

} // namespace lt
