#pragma once

#include "pdf/report_pages.h"

#include <QWidget>

#include <memory>

namespace lt {

/// One page of a report, as large as fits. Its accessible description is the report's text.
class ReportPreview : public QWidget {
    Q_OBJECT

public:
    ReportPreview();

    void showPage(std::shared_ptr<const ReportPages> pages, int page);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::shared_ptr<const ReportPages> m_pages;
    int m_page = 0;
};

/// Opens a dialog with every page at reading size.
void showAllPages(QWidget* parent, CaseRecord record, std::optional<Part> only, Paper paper);

} // namespace lt
