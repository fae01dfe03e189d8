#include "pdf/page_flow.h"

#include "base/text.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QTextLayout>

#include <memory>
#include <utility>

namespace lt {
namespace {

void appendWrapped(QStringList& lines, QStringView paragraph, const TextBlock& block)
{
    // Qt's time grows with the square of a word's length, so it gets a few lines' worth at a time.
    constexpr qsizetype mostAtOnce = 1000;
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    do {
        const QString piece = paragraph.left(mostAtOnce).toString();
        const bool cut = piece.size() < paragraph.size();
        QTextLayout layout(piece, block.style.font());
        layout.setTextOption(option);
        layout.beginLayout();
        qsizetype laid = 0;
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(block.width);
            const qsizetype end = line.textStart() + line.textLength();
            if (cut && laid > 0 && end == piece.size())
                break; // the next piece fills this line
            lines.append(piece.mid(line.textStart(), line.textLength()).trimmed());
            laid = end;
        }
        layout.endLayout();
        paragraph = paragraph.mid(cut && laid > 0 ? laid : piece.size());
    } while (!paragraph.isEmpty());
}

QStringList wrapped(const TextBlock& block)
{
    QStringList lines;
    if (block.text.empty())
        return lines;
    QString text = QString::fromStdString(printable(block.text));
    // An override of the writing direction could show a serial number backwards.
    text.remove(QChar(0x202D)).remove(QChar(0x202E));
    for (const QString& paragraph : text.split('\n'))
        appendWrapped(lines, paragraph, block);
    return lines;
}

} // namespace

QFont TextStyle::font() const
{
    // The layout was drawn for this face; the desktop's own would make one case's reports differ.
    QFont font("DejaVu Sans");
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(pixels);
    font.setBold(bold);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Any spacing turns ligatures off, which would spoil a GUID with "ff" for searching and copying.
    font.setLetterSpacing(QFont::AbsoluteSpacing, 1.0 / 64);
    return font;
}

Band::Band(std::vector<TextBlock> blocks) : m_blocks(std::move(blocks))
{
    for (const TextBlock& block : m_blocks) {
        m_lines.push_back(wrapped(block));
        m_lineCount = std::max(m_lineCount, m_lines.back().size());
        if (block.style.pixels > m_tallest.pixels)
            m_tallest = block.style;
    }
}

bool Band::shortenTo(qsizetype lines)
{
    if (m_lineCount <= lines)
        return false;
    m_lineCount = lines;
    for (std::size_t index = 0; index < m_blocks.size(); ++index) {
        if (m_lines[index].size() <= lines)
            continue;
        QString& last = m_lines[index][lines - 1];
        last = QFontMetricsF(m_blocks[index].style.font())
                   .elidedText(last + u'…', Qt::ElideRight, m_blocks[index].width);
    }
    return true;
}

void Band::paintLine(QPainter& painter, qsizetype line, double top) const
{
    const double baseline = top + m_tallest.pixels * 1.03;
    for (std::size_t index = 0; index < m_blocks.size(); ++index) {
        const TextBlock& block = m_blocks[index];
        const QString text = m_lines[index].value(line);
        const QFont font = block.style.font();
        const double indent =
            block.alignRight ? block.width - QFontMetricsF(font).horizontalAdvance(text) : 0;
        painter.setFont(font);
        painter.setPen(block.style.ink);
        painter.drawText(QPointF(block.left + indent, baseline), text);
    }
}

void PageFlow::newPage()
{
    m_pages.emplace_back();
    m_y = 0;
    // Unset while it runs, so that what it adds can't turn the page for ever.
    if (auto repeat = std::exchange(onNewPage, nullptr)) {
        repeat();
        onNewPage = std::move(repeat);
    }
}

void PageFlow::keepTogether(double height, double lead)
{
    constexpr double goodStart = 90;
    if (m_y + lead + (keepsWhole(height) ? height : goodStart) > m_body.height())
        newPage();
}

void PageFlow::space(double height)
{
    if (m_y > 0 && m_y + height <= m_body.height())
        add(height, nullptr);
}

void PageFlow::add(double height, Paint paint)
{
    if (m_y > 0 && m_y + height > m_body.height())
        newPage();
    const QRectF box(0, m_y, width(), height);
    m_pages.back().push_back({box, backdrop, std::move(paint)});
    m_y += height;
}

void PageFlow::add(Band band)
{
    if (mostLines > 0 && band.shortenTo(mostLines))
        m_shortenedText = true;
    const auto shared = std::make_shared<const Band>(std::move(band));
    for (qsizetype line = 0; line < shared->lineCount(); ++line)
        add(shared->lineHeight(), [shared, line](QPainter& painter, const QRectF& box) {
            shared->paintLine(painter, line, box.top());
        });
}

void PageFlow::addRule(const QColor& ink, double thickness)
{
    if (m_y + thickness <= m_body.height())
        add(thickness, [ink](QPainter& painter, const QRectF& box) { painter.fillRect(box, ink); });
}

void PageFlow::paintPage(QPainter& painter, int page) const
{
    for (const auto layer : {&Strip::backdrop, &Strip::content})
        for (const Strip& strip : m_pages.at(page))
            if (const Paint& paint = strip.*layer)
                paint(painter, strip.box);
}

} // namespace lt
