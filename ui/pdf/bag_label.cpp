#include "pdf/bag_label.h"

#include "base/i18n.h"
#include "base/text.h"
#include "pdf/pdf_file.h"
#include "pdf/table_layout.h"
#include "plots/shown_text.h"
#include "report/paperwork.h"

#include <QPainter>
#include <QPainterPath>
#include <qrcodegen.hpp>

#include <algorithm>

namespace lt {
namespace {

constexpr QSizeF labelMillimetres(100, 62);
constexpr double labelMargin = 12;
constexpr double codeSide = 150;

std::string valueUnder(const std::vector<ReportField>& list, std::string_view key)
{
    for (const ReportField& field : list)
        if (field.key == key)
            return QString::fromStdString(printable(field.value)).simplified().toStdString();
    return {};
}

/// The keys go into the QR code, and are the same in every language.
std::vector<ReportField> labelFields(const PartToReturn& request)
{
    return {{"RMA", i18n("RMA number"), valueUnder(request.references, rmaNumberKey)},
            {"SN", i18n("Serial number"), valueUnder(request.identity, "serial")},
            {"PN", i18n("Part number"), valueUnder(request.identity, "part_number")},
            {"Ticket", i18n("Ticket"), valueUnder(request.references, "ticket")}};
}

std::string codeText(const Report& report, const PartToReturn& request)
{
    // Any longer, and the squares would be too small to print. Half a serial number is worse than none.
    constexpr std::size_t longestValue = 64;
    std::string text = report.simulated ? "SIMULATED\n" : "";
    for (const ReportField& field : labelFields(request))
        if (!field.value.empty() && field.value.size() <= longestValue)
            text += field.key + ": " + field.value + "\n";
    return text + "Case: " + printable(report.caseId.substr(0, longestValue)) +
           "\nPart: " + std::string(nameOf(request.part));
}

void paintCode(QPainter& painter, const QRectF& area, const std::string& text)
{
    using qrcodegen::QrCode;
    using qrcodegen::QrSegment;
    constexpr long utf8Designator = 26;
    constexpr int quietSquares = 4;
    auto segments = QrSegment::makeSegments(text.c_str());
    // Scanners guess the encoding unless told, and old ones choke on being told.
    if (std::ranges::any_of(text, [](unsigned char next) { return next > 0x7F; }))
        segments.insert(segments.begin(), QrSegment::makeEci(utf8Designator));
    const QrCode code = QrCode::encodeSegments(segments, QrCode::Ecc::MEDIUM);

    // One path, or viewers show seams between the squares.
    QPainterPath squares;
    squares.setFillRule(Qt::WindingFill);
    for (int y = 0; y < code.getSize(); ++y)
        for (int x = 0; x < code.getSize(); ++x)
            if (code.getModule(x, y))
                squares.addRect(x + quietSquares, y + quietSquares, 1, 1);
    const double side = area.width() / (code.getSize() + 2 * quietSquares);
    painter.fillPath(QTransform::fromTranslate(area.left(), area.top()).scale(side, side).map(squares),
                     Qt::black);
}

} // namespace

QPageSize bagLabelSize()
{
    return QPageSize(labelMillimetres, QPageSize::Millimeter, {}, QPageSize::ExactMatch);
}

void paintBagLabel(QPainter& painter, const Report& report, const PartToReturn& request, int item)
{
    const QSizeF size = bagLabelSize().sizePixels(pixelsPerInch);
    const QRectF body = QRectF({}, size).adjusted(labelMargin, labelMargin, -labelMargin, -labelMargin);
    painter.save();
    painter.translate(body.topLeft());
    const QRectF banner(0, 0, body.width(), 22);
    painter.fillRect(banner, Qt::black);
    painter.setFont(TextStyle{13, true}.font());
    painter.setPen(Qt::white);
    painter.drawText(banner, Qt::AlignCenter,
                     oneLine(report.simulated ? i18n("SIMULATED: a practice case")
                             : item > 0       ? i18n("Item %1. FAULTY: do not use", item)
                                              : i18n("FAULTY: do not use")));

    PageFlow flow({body.width(), 2 * body.height()});
    flow.add(banner.height() + 3, nullptr);
    flow.mostLines = 2;
    addParagraph(flow, request.title, {11, true});
    const double textWidth = body.width() - codeSide + labelMargin / 2;
    flow.mostLines = 1;
    for (const ReportField& field : labelFields(request)) {
        const bool prominent = field.key == "RMA" || field.key == "SN";
        const std::string value = field.value.empty() ? std::string(22, '_') : field.value;
        const Band large({{value, {13, prominent}, 0, textWidth}});
        flow.space(2);
        flow.add(Band({{field.label, {8}, 0, textWidth}}));
        flow.add(prominent && large.lineCount() == 1 ? large : Band({{value, {9}, 0, textWidth}}));
    }
    flow.space(4);
    flow.add(Band({{i18n("Case %1, %2", report.caseId, utcText(report.conclusion->at, "%Y-%m-%d")),
                    {9},
                    0,
                    textWidth}}));
    flow.paintPage(painter, 0);
    paintCode(painter, QRectF(textWidth, body.height() - codeSide + labelMargin / 2, codeSide, codeSide),
              codeText(report, request));
    painter.restore();
}

Result<std::string> bagLabelPdf(const Report& report)
{
    if (report.returns.empty())
        return badInput(i18n("This case returns no part, so it has no bag label."),
                        i18n("Save its service report instead."));
    return pdfOf({.title = report.simulated ? i18n("SIMULATED bag label, case %1", report.caseId)
                                            : i18n("Bag label, case %1", report.caseId),
                  .pageSize = bagLabelSize(),
                  .pages = static_cast<int>(report.returns.size()),
                  .paint = [&](QPainter& painter, int page) {
                      paintBagLabel(painter, report, report.returns[page]);
                  }});
}

} // namespace lt
