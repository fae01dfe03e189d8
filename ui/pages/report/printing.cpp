#include "pages/report/printing.h"

#include "base/i18n.h"
#include "pages/notice.h"
#include "pdf/page_flow.h"
#include "plots/shown_text.h"

#include <QPainter>
#include <QPrintDialog>
#include <QPrinter>

namespace lt {
namespace {

bool paintOnPrinter(QPrinter& printer, const PdfContent& content)
{
    // The pages have their own margins.
    printer.setFullPage(true);
    printer.setResolution(pixelsPerInch);
    QPainter painter;
    if (!painter.begin(&printer))
        return false;
    const QSizeF paper = printer.pageLayout().fullRectPixels(printer.resolution()).size();
    const QSizeF laid = content.pageSize.sizePixels(pixelsPerInch);
    const double scale = std::min(paper.width() / laid.width(), paper.height() / laid.height());
    for (int page = 0; page < content.pages; ++page) {
        if (page > 0 && !printer.newPage())
            return false;
        painter.save();
        painter.scale(scale, scale);
        content.paint(painter, page);
        painter.restore();
    }
    return painter.end() && printer.printerState() != QPrinter::Error;
}

} // namespace

void printPages(QWidget* parent, PdfContent content, std::shared_ptr<const void> source, Notice* notice,
                const QString& remarks)
{
    // Without a printer of its own, the dialog makes one and owns it.
    auto* dialog = new QPrintDialog(parent);
    dialog->setObjectName("printDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QAbstractPrintDialog::PrintPageRange, false); // the print system picks the pages
    dialog->printer()->setPageSize(content.pageSize);
    dialog->printer()->setDocName(oneLine(content.title));
    QObject::connect(dialog, &QDialog::accepted, notice,
                     [dialog, content = std::move(content), source = std::move(source), notice, remarks] {
                         QPrinter& printer = *dialog->printer();
                         if (!paintOnPrinter(printer, content))
                             return notice->say({i18n("The pages could not be printed."),
                                                 i18n("Choose another printer, or save them as a PDF.")});
                         const std::string file = printer.outputFileName().toStdString();
                         notice->say(remarks.isEmpty() ? Notice::Tone::Success : Notice::Tone::Information,
                                     displayed(file.empty()
                                                   ? i18np("%1 page went to the printer.",
                                                           "%1 pages went to the printer.", content.pages)
                                                   : i18n("Printed to %1", file)),
                                     remarks);
                     });
    dialog->QDialog::open();
}

} // namespace lt
