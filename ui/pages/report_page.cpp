#include "pages/report_page.h"

#include "pages/controls.h"
#include "pages/notice.h"
#include "pdf/save_report.h"
#include "report/paperwork.h"
#include "report/parts_to_return.h"

#include <QComboBox>
#include <QDesktopServices>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

namespace lt {

ReportPage::ReportPage(Wizard& wizard)
    : Page(tr("Report"), "reportPage"), m_wizard(wizard), m_typingPause(new QTimer(this)),
      m_notice(new Notice("reportNotice")), m_paper(makeChooser(tr("Paper size"), "paper")),
      m_open(makeButton(tr("Open it"), "openReport", "large"))
{
    const bool rma = wizard.record().verdict->value.conclusion.kind == VerdictKind::Faulty;
    body()->addWidget(makeLabel(rma ? tr("RMA request") : tr("Service report"), "title"));
    body()->addWidget(makeLabel(tr("Fill in what you know. It is kept in the case as you type."), "muted"));
    body()->addWidget(m_notice);
    addForms();
    body()->addStretch();
    addButtons();
    m_typingPause->setSingleShot(true);
    m_typingPause->setInterval(1500);
    connect(m_typingPause, &QTimer::timeout, this, &ReportPage::keepPaperwork);
}

void ReportPage::addForms()
{
    const CaseRecord& record = m_wizard.record();
    std::map<std::optional<Part>, std::vector<PaperworkField>> groups;
    for (const PaperworkField& field : paperworkFieldsFor(record))
        groups[field.part].push_back(field);

    constexpr int columns = 3;
    for (const auto& [part, fields] : groups) {
        const PartToReturn returned = part ? partToReturn(record, *part) : PartToReturn{};
        QBoxLayout* card = addCard(body(), {});
        if (part)
            card->addWidget(makeLabel(tr("To return: %1").arg(displayed(returned.title)), "strong"));
        auto* grid = new QGridLayout;
        grid->setHorizontalSpacing(14);
        grid->setVerticalSpacing(4);
        card->addLayout(grid);
        int place = 0;
        for (const PaperworkField& field : fields) {
            const int span = field.key == notesKey ? columns - place % columns : 1;
            QWidget* editor = makeEditor(field);
            grid->addWidget(makeCaption(displayed(field.label), "muted"), place / columns * 2,
                            place % columns);
            grid->addWidget(editor, place / columns * 2 + 1, place % columns, 1, span, Qt::AlignTop);
            grid->setColumnStretch(place % columns, 1);
            place += span;
            if (!focusProxy())
                setFocusProxy(editor);
            // What the device says of itself goes into the report unless something is typed.
            for (const ReportField& known : returned.identity)
                if (known.label == field.label && !record.paperwork.contains(field.key))
                    editor->setProperty("placeholderText", displayed(known.value));
        }
    }
}

QWidget* ReportPage::makeEditor(const PaperworkField& field)
{
    const auto& paperwork = m_wizard.record().paperwork;
    const QString value = paperwork.contains(field.key) ? displayed(paperwork.at(field.key)) : QString();
    const auto typed = [this, key = field.key](const QString& text) {
        m_typed[key] = text.trimmed().toStdString();
        m_typingPause->start();
    };
    if (!field.severalLines) {
        auto* line = makeField(displayed(field.label), displayed(field.key));
        line->setText(value);
        connect(line, &QLineEdit::textChanged, this, typed);
        return line;
    }
    auto* lines = new QPlainTextEdit(value);
    lines->setObjectName(displayed(field.key));
    lines->setAccessibleName(displayed(field.label));
    lines->setTabChangesFocus(true);
    lines->setFixedHeight(80);
    connect(lines, &QPlainTextEdit::textChanged, this, [lines, typed] { typed(lines->toPlainText()); });
    return lines;
}

void ReportPage::addButtons()
{
    m_paper->addItems({tr("A4"), tr("Letter")});
    m_paper->setMinimumContentsLength(4);
    m_paper->setCurrentIndex(QLocale().measurementSystem() == QLocale::ImperialUSSystem ? 1 : 0);

    auto* others = makeButton(tr("Other formats"), "otherFormats");
    auto* menu = new QMenu(others);
    for (const auto& format : {std::pair{"zip", tr("Everything, as a zip archive")},
                               {"txt", tr("Text, for a ticket")},
                               {"json", tr("JSON, for scripts")},
                               {"csv", tr("Readings, as CSV")}})
        menu->addAction(format.second, this, [this, format] { chooseFile(format.first, format.second); })
            ->setObjectName(format.first);
    connect(others, &QPushButton::clicked, this,
            [others, menu] { menu->popup(others->mapToGlobal(QPoint(0, -menu->sizeHint().height()))); });

    auto* back = makeButton(tr("‹ Verdict"), "toVerdict");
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

bool ReportPage::keepPaperwork()
{
    if (const auto kept = m_wizard.setPaperwork(m_typed); !kept) {
        m_notice->say(kept.error());
        return false;
    }
    m_typed.clear();
    return true;
}

void ReportPage::chooseFile(const QString& suffix, const QString& description)
{
    const QFileInfo caseFile(displayedPath(m_wizard.file().path()));
    auto* dialog = new QFileDialog(this, tr("Save the report"),
                                   (m_saved.isEmpty() ? caseFile : QFileInfo(m_saved)).absolutePath(),
                                   QString("%1 (*.%2)").arg(description, suffix));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(caseFile.completeBaseName() + '.' + suffix);
    connect(dialog, &QFileDialog::fileSelected, this, &ReportPage::save);
    dialog->open();
}

void ReportPage::save(const QString& file)
{
    // A case file that can't take the paperwork is no reason to go without the report.
    const bool kept = keepPaperwork();
    CaseRecord record = m_wizard.record();
    record.apply({record.lastAt, event::PaperworkSet{m_typed}});
    const auto saved = saveReport(record, m_wizard.file().path(), pathFrom(file),
                                  m_paper->currentIndex() == 0 ? Paper::A4 : Paper::Letter);
    m_open->setVisible(saved.has_value());
    if (!saved)
        return m_notice->say(saved.error());
    m_saved = file;
    if (kept)
        m_notice->say(Notice::Tone::Success, tr("Saved as %1").arg(file));
}

void ReportPage::openSaved()
{
    if (!QDesktopServices::openUrl(QUrl::fromLocalFile(m_saved)))
        m_notice->say(Notice::Tone::Trouble, tr("No program here opens %1.").arg(m_saved),
                      tr("The report is saved: open it on another computer, or install a viewer."));
}

} // namespace lt
