#include "pdf/pdf_file.h"

#include "base/i18n.h"
#include "pdf/page_flow.h"
#include "plots/shown_text.h"

#include <QBuffer>
#include <QFontDatabase>
#include <QFontMetricsF>
#include <QPainter>
#include <QPdfWriter>

#include <set>

namespace lt {

Result<std::string> pdfOf(const PdfContent& content)
{
    if (QFontDatabase::families().isEmpty())
        return failure(i18n("Can't write a PDF: this computer has no fonts."),
                       i18n("Install fonts-dejavu-core, or save the report as .txt."));
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setResolution(pixelsPerInch);
    writer.setPageSize(content.pageSize);
    writer.setPageMargins({});
    writer.setTitle(oneLine(content.title));
    writer.setCreator("LinkTriage " LINKTRIAGE_VERSION);
    for (const auto& [name, bytes] : content.attachments)
        writer.addFileAttachment(QString::fromStdString(name), QByteArray::fromStdString(bytes));

    QPainter painter;
    bool painted = painter.begin(&writer);
    for (int page = 0; painted && page < content.pages; ++page) {
        painted = page == 0 || writer.newPage();
        content.paint(painter, page);
    }
    if (!painted || !painter.end())
        return failure(i18n("Qt could not paint the PDF."), i18n("Save the report as .txt instead."));
    return buffer.data().toStdString();
}

std::string fontWarning(const std::string& text)
{
    constexpr std::size_t mostNamed = 8;
    const auto all = QString::fromStdString(text).toUcs4();
    const QFontMetricsF metrics(bodyStyle.font());
    std::u32string lacking;
    for (const char32_t next : std::set<char32_t>(all.begin(), all.end()))
        if (QChar::isPrint(next) && lacking.size() < mostNamed && !metrics.inFontUcs4(next))
            lacking += next;
    if (lacking.empty())
        return {};
    return i18n("No font here has \"%1\", so the PDF shows boxes for them. Install fonts-noto-core, or "
                "another font for that script, and save it again.",
                QString::fromStdU32String(lacking).toStdString());
}

} // namespace lt
