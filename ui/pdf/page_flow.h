#pragma once

#include <QColor>
#include <QFont>
#include <QRectF>
#include <QStringList>

#include <functional>
#include <string>
#include <vector>

class QPainter;

namespace lt {

// Lengths are pixels. Text is only ever drawn plain, so markup in it means nothing.
inline constexpr int pixelsPerInch = 96;

struct TextStyle {
    int pixels = 12;
    bool bold = false;
    QColor ink{0, 0, 0};

    QFont font() const;
    double lineHeight() const { return pixels * 1.38; }
};

inline constexpr QColor quietInk(0x50, 0x50, 0x50);
inline constexpr QColor ruleInk(0xB4, 0xB4, 0xB4);
inline constexpr QColor panelInk(0xF0, 0xF0, 0xF0);
inline constexpr TextStyle bodyStyle{12};
inline constexpr TextStyle smallPrint{10, false, quietInk};

/// Text in a column of a band.
struct TextBlock {
    std::string text;
    TextStyle style;
    double left = 0;
    double width = 0;
    bool alignRight = false;
};

/// Blocks side by side, wrapped to their widths and set line by line on shared baselines.
class Band {
public:
    explicit Band(std::vector<TextBlock> blocks);

    qsizetype lineCount() const { return m_lineCount; }
    double lineHeight() const { return m_tallest.lineHeight(); }
    double height() const { return static_cast<double>(m_lineCount) * lineHeight(); }
    /// Ends each longer block with an ellipsis; false where none is longer.
    bool shortenTo(qsizetype lines);
    void paintLine(QPainter& painter, qsizetype line, double top) const;

private:
    std::vector<TextBlock> m_blocks;
    std::vector<QStringList> m_lines;
    qsizetype m_lineCount = 0;
    TextStyle m_tallest{0};
};

/// Stacks content down pages. It paints only afterwards, so that each page can say how many there are.
class PageFlow {
public:
    using Paint = std::function<void(QPainter&, const QRectF&)>;

    explicit PageFlow(QSizeF body) : m_body(body) {}

    double width() const { return m_body.width(); }
    int pageCount() const { return static_cast<int>(m_pages.size()); }
    /// Of the last page.
    double heightUsed() const { return m_y; }
    bool shortenedText() const { return m_shortenedText; }

    void newPage();
    /// Whether something this tall is moved to the next page, rather than split.
    bool keepsWhole(double height) const { return height <= m_body.height() / 2; }
    /// Turns the page unless `lead` and `height` fit. What is too tall to keep whole only has to start well.
    void keepTogether(double height, double lead = 0);
    void space(double height);
    /// A strip across the page, never split.
    void add(double height, Paint paint);
    /// Runs on over as many pages as it needs.
    void add(Band band);
    void addRule(const QColor& ink, double thickness);

    /// Longer bands are cut short, while it is above 0.
    qsizetype mostLines = 0;
    /// Painted behind each strip, while it is set.
    Paint backdrop;
    /// Called at the top of each new page, while it is set.
    std::function<void()> onNewPage;

    void paintPage(QPainter& painter, int page) const;

private:
    struct Strip {
        QRectF box;
        Paint backdrop;
        Paint content;
    };

    QSizeF m_body;
    double m_y = 0;
    bool m_shortenedText = false;
    std::vector<std::vector<Strip>> m_pages{1};
};

} // namespace lt
