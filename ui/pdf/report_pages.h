#pragma once

#include "pdf/paper.h"
#include "pdf/summary_sheet.h"

namespace lt {

/// What the margins leave of a page.
QRectF bodyOf(Paper paper);

/// A report laid out on paper, for the PDF and the preview alike. Needs a QApplication.
class ReportPages {
public:
    enum class Extent { Whole, SummariesOnly };

    /// Refers to `record` for as long as it lives, unless it holds the summaries only.
    ReportPages(const CaseRecord& record, std::optional<Part> only, Paper paper, Audience audience,
                Extent extent = Extent::Whole);
    ReportPages(const ReportPages&) = delete;
    ReportPages& operator=(const ReportPages&) = delete;

    const Report& report() const { return m_report; }
    QSizeF size() const { return m_size; }
    int count() const;
    void paint(QPainter& painter, int page) const;

private:
    void addEvidence(const CaseRecord& record);
    PageFlow evidenceAt(double scale, const CaseRecord& record) const;
    void paintMargins(QPainter& painter, int page) const;

    Report m_report;
    QSizeF m_size;
    QRectF m_body;
    std::vector<SummarySheet> m_sheets;
    std::optional<PageFlow> m_evidence;
    double m_evidenceScale = 1;
};

} // namespace lt
