#pragma once

#include "pdf/pdf_file.h"

#include <memory>

class QWidget;

namespace lt {

class Notice;

/// Asks for a printer, prints, and says in `notice` how it went, with `remarks`. `source` is what the pages
/// refer to, and is kept until then.
void printPages(QWidget* parent, PdfContent content, std::shared_ptr<const void> source, Notice* notice,
                const QString& remarks = {});

} // namespace lt
