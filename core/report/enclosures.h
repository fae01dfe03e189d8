#pragma once

#include "casefile/case_record.h"
#include "report/zip_archive.h"

namespace lt {

/// "photos/photo-2.jpg".
std::string photoFileName(const event::Photo& photo);

/// What each tool printed, unchanged, under tools/, with an index of their commands and times.
std::vector<ArchivedFile> toolOutputFiles(const CaseRecord& record);

/// A name for a report's file, without its extension: "rma-K7-42", or "practice-rma-K7-42". It holds no
/// host's name.
std::string reportFileStem(const CaseRecord& record);

} // namespace lt
