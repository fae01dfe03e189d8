// Puts the report page together; report_page.cpp has what it does.

#include "base/i18n.h"
#include "casefile/naming.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "pages/report/report_page.h"
#include "pages/report/report_preview.h"
#include "plots/shown_text.h"
#include "report/paperwork.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

namespace lt {

ReportPage::ReportPage(CaseSession& session)
    : Page(tr("Report"), "reportPage"), m_draft(session), m_parts(returnedParts(session.record())),
      m_typingPause(new QTimer(this)), m_previewPause(new QTimer(this)), m_notice(new Notice("reportNotice")),
      m_request(makeChooser(tr("Which request"), "request")),
      m_template(makeChooser(tr("Vendor template"), "template")),
      m_reminders(makeLabel({}, "small", "reminders")), m_formColumn(new QVBoxLayout),
      m_mask(new QCheckBox(tr("Mask names and addresses"))),
      m_keepPhotos(new QCheckBox(tr("Send the photos, which can't be masked"))),
      m_maskAlso(makeField(tr("More names to mask"), displayed(maskAlsoKey), tr("More names to mask"))),
      m_aliases(makeLabel({}, "small", "aliases")), m_missing(makeLabel({}, "strong", "missing")),
      m_preview(new ReportPreview), m_paper(makeChooser(tr("Paper size"), "paper")),
      m_open(makeButton(tr("Open it"), "openReport", "large"))
{
    auto* head = new QHBoxLayout;
    head->setSpacing(16);
    head->addWidget(makeCaption(m_parts.empty() ? tr("Service report") : tr("RMA request"), "title"));
    head->addWidget(
        makeLabel(session.record().simulated()
                      ? tr("What you type is kept in this practice case only.")
                      : tr("What you type is kept in the case, and the site's details for the next one."),
                  "muted"),
        1);
    body()->addLayout(head);
    body()->addWidget(m_notice);
    auto* sides = new QHBoxLayout;
    sides->setSpacing(14);
    body()->addLayout(sides, 1);
    sides->addWidget(makeFormSide(), 3);
    sides->addLayout(makePreviewSide(), 2);
    addButtons();

    m_typingPause->setSingleShot(true);
    m_typingPause->setInterval(1500);
    m_previewPause->setSingleShot(true);
    connect(m_typingPause, &QTimer::timeout, this, &ReportPage::keepPaperwork);
    connect(m_previewPause, &QTimer::timeout, this, &ReportPage::updatePreview);
}

QWidget* ReportPage::makeFormSide()
{
    auto* column = new QVBoxLayout;
    column->setContentsMargins(0, 0, 6, 0);
    column->setSpacing(10);
    addMaskingCard(column);
    addTemplateCard(column);
    column->addLayout(m_formColumn);
    column->addStretch();

    QScrollArea* scroller = makeScroller(tr("Paperwork"), column);
    scroller->setObjectName("formScroller");
    return scroller;
}

void ReportPage::addTemplateCard(QBoxLayout* column)
{
    QBoxLayout* card = addCard(column, {});
    auto* edit = makeButton(tr("Edit…"), "editTemplate");
    edit->setAccessibleName(tr("Edit the template"));
    auto* row = new QHBoxLayout;
    card->addWidget(m_request);
    card->addLayout(row);
    card->addWidget(m_reminders);
    row->addWidget(makeCaption(tr("Template"), "muted"));
    row->addWidget(m_template, 1);
    row->addWidget(edit);
    if (m_parts.empty())
        card->parentWidget()->hide();

    m_request->addItem(displayed(i18np("%1 request", "All %1 requests", m_parts.size())));
    for (const Part part : m_parts)
        m_request->addItem(tr("Only request %1: %2")
                               .arg(QString::number(m_request->count()),
                                    displayed(partNoun(m_draft.file().record(), part))));
    if (m_parts.size() < 2)
        m_request->hide();
    connect(m_request, &QComboBox::activated, this, [this] {
        showTemplate();
        updatePreview();
    });
    connect(m_template, &QComboBox::activated, this,
            [this] { chooseTemplate(m_template->currentData().toString().toStdString()); });
    connect(edit, &QPushButton::clicked, this, &ReportPage::editTemplate);
}

void ReportPage::addMaskingCard(QBoxLayout* column)
{
    QBoxLayout* card = addCard(column, {});
    for (QWidget* each : std::initializer_list<QWidget*>{m_keepPhotos, m_maskAlso, m_aliases})
        card->addWidget(each);
    m_mask->setObjectName("mask");
    m_keepPhotos->setObjectName("keepPhotos");
    m_maskAlso->setText(displayed(typedValue(m_draft.file().record(), maskAlsoKey)));
    card->parentWidget()->hide();
    connect(m_mask, &QCheckBox::toggled, this, [this, card](bool on) {
        card->parentWidget()->setVisible(on);
        changeSite([on](SiteDetails& site) { site.mask = on; });
        updatePreview();
    });
    connect(m_maskAlso, &QLineEdit::textChanged, this,
            [this](const QString& text) { typed(std::string(maskAlsoKey), text.trimmed().toStdString()); });
}

QLayout* ReportPage::makePreviewSide()
{
    auto* all = makeButton(tr("See all pages…"), "seeAllPages", "slim");
    auto* column = new QVBoxLayout;
    column->addWidget(m_missing);
    column->addWidget(m_preview, 1);
    column->addWidget(m_mask);
    auto* printIt = makeButton(tr("Print…"), "printReport", "slim");
    auto* copy = makeButton(tr("Copy for the ticket"), "copyForTicket", "slim");
    auto* row = new QHBoxLayout;
    row->addWidget(all, 1);
    row->addWidget(printIt);
    column->addLayout(row);
    column->addWidget(copy);
    connect(printIt, &QPushButton::clicked, this, &ReportPage::print);
    connect(copy, &QPushButton::clicked, this, &ReportPage::copyForTicket);
    connect(all, &QPushButton::clicked, this, [this] {
        if (auto source = m_draft.outgoing(masking()))
            showAllPages(this, std::move(source->record), choices().only, choices().paper);
        else
            m_notice->say(source.error());
    });
    return column;
}

void ReportPage::addButtons()
{
    m_paper->addItems({tr("A4"), displayed(i18nc("paper size", "Letter"))});
    m_paper->setMinimumContentsLength(4);
    m_paper->setCurrentIndex(QLocale().measurementSystem() == QLocale::ImperialUSSystem ? 1 : 0);
    connect(m_paper, &QComboBox::activated, this, [this] {
        changeSite([this](SiteDetails& site) { site.paper = nameOf(choices().paper); });
        changed();
    });

    auto* others = makeButton(tr("Other formats"), "otherFormats");
    auto* menu = new QMenu(others);
    if (!m_parts.empty()) {
        menu->addAction(tr("Bag label"), this, [this] { chooseFile("pdf", tr("PDF"), Output::BagLabel); })
            ->setObjectName("label");
        menu->addAction(tr("The site's copy, with its own notes"), this,
                        [this] { chooseFile("pdf", tr("PDF"), Output::SiteCopy); })
            ->setObjectName("siteCopy");
    }
    for (const auto& format : {std::pair{"zip", tr("Everything, as a zip archive")},
                               {"txt", tr("Text, for a ticket")},
                               {"json", tr("JSON, for scripts")},
                               {"csv", tr("Readings, as CSV")}})
        menu->addAction(format.second, this, [this, format] { chooseFile(format.first, format.second); })
            ->setObjectName(format.first);
    connect(others, &QPushButton::clicked, this,
            [others, menu] { menu->popup(others->mapToGlobal(QPoint(0, -menu->sizeHint().height()))); });

    auto* back = makeButton(tr("‹ Back"), "toVerdict");
    auto* pdf = makeButton(tr("Save as PDF…"), "savePdf", "primary");
    footer()->addWidget(back);
    footer()->addStretch();
    footer()->addWidget(m_paper);
    footer()->addWidget(others);
    footer()->addWidget(m_open);
    footer()->addWidget(pdf);
    m_open->hide();
    connect(back, &QPushButton::clicked, this, &ReportPage::verdictAsked);
    connect(pdf, &QPushButton::clicked, this, [this] { chooseFile("pdf", tr("PDF")); });
    connect(m_open, &QPushButton::clicked, this, &ReportPage::openSaved);
}

} // namespace lt
