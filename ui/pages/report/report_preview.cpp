#include "pages/report/report_preview.h"

#include "pages/controls.h"
#include "plots/shown_text.h"
#include "report/report_text.h"

#include <QBoxLayout>
#include <QDialog>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>

#include <cmath>

namespace lt {

ReportPreview::ReportPreview()
{
    setObjectName("preview");
    setAccessibleName(tr("Preview"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ReportPreview::showPage(std::shared_ptr<const ReportPages> pages, int page)
{
    m_pages = std::move(pages);
    m_page = page;
    setAccessibleDescription(m_pages && page == 0 ? displayed(reportText(m_pages->report())) : QString());
    update();
}

void ReportPreview::paintEvent(QPaintEvent*)
{
    if (!m_pages)
        return;
    const QSizeF paper = m_pages->size();
    const double scale = std::min((width() - 2) / paper.width(), (height() - 2) / paper.height());
    QPainter painter(this);
    painter.translate(std::floor((width() - paper.width() * scale) / 2), 0);
    painter.setPen(ruleInk);
    painter.setBrush(Qt::white);
    painter.drawRect(QRectF({}, paper * scale));
    painter.setBrush(Qt::NoBrush);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.scale(scale, scale);
    m_pages->paint(painter, m_page);
}

void showAllPages(QWidget* parent, CaseRecord record, std::optional<Part> only, Paper paper)
{
    struct Laid {
        CaseRecord record;
        std::optional<ReportPages> pages;
    };
    const auto laid = std::make_shared<Laid>();
    laid->record = std::move(record);
    const std::shared_ptr<const ReportPages> pages(
        laid, &laid->pages.emplace(laid->record, only, paper, Audience::Vendor));

    auto* sheets = new QWidget;
    auto* stack = new QVBoxLayout(sheets);
    for (int page = 0; page < pages->count(); ++page) {
        auto* sheet = new ReportPreview;
        sheet->setFixedSize(pages->size().toSize() + QSize(2, 2));
        sheet->showPage(pages, page);
        stack->addWidget(sheet);
    }
    auto* scroller = new QScrollArea;
    scroller->setAccessibleName(ReportPreview::tr("The report's pages"));
    scroller->setAlignment(Qt::AlignHCenter);
    scroller->setWidget(sheets);

    QDialog* dialog = makeDialog(parent, ReportPreview::tr("Preview"), "allPages");
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(scroller, 1);
    column->addWidget(makeCloseButton(dialog), 0, Qt::AlignRight);
    dialog->resize(pages->size().toSize().width() + 80, parent->window()->height() - 80);
    dialog->open();
}

} // namespace lt
