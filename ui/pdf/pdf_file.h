#pragma once

#include "report/zip_archive.h"

#include <QPageSize>

#include <functional>

class QPainter;

namespace lt {

struct PdfContent {
    std::string title;
    QPageSize pageSize;
    int pages = 0;
    std::function<void(QPainter&, int page)> paint;
    std::vector<ArchivedFile> attachments;
};

/// The bytes of a PDF. Needs a QApplication.
Result<std::string> pdfOf(const PdfContent& content);

/// A warning that names the characters of `text` which no font on this computer has; empty where there are
/// none.
std::string fontWarning(const std::string& text);

} // namespace lt
