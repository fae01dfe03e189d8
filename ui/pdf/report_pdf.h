#pragma once

#include "casefile/case_record.h"
#include "pdf/paper.h"
#include "report/zip_archive.h"

namespace lt {

/// The bytes of a case's report, with the case file attached. Needs a QApplication.
Result<std::string> reportPdf(const CaseRecord& record, const ArchivedFile& caseFile, Paper paper);

} // namespace lt
