#pragma once

#include "base/result.h"
#include "casefile/case_record.h"
#include "pdf/paper.h"

#include <filesystem>

namespace lt {

/// Writes the report of a case in the format that `out`'s extension names: .pdf, .txt, .json, .csv or .zip.
/// `caseFile` goes into the PDF and the zip. It leaves the whole report or `out` as it was.
Result<> saveReport(const CaseRecord& record, const std::filesystem::path& caseFile,
                    const std::filesystem::path& out, Paper paper = Paper::A4);

/// Whether saving to `out` paints, which needs a QApplication and its thread. An offscreen one will do.
bool needsPainting(const std::filesystem::path& out);

} // namespace lt
