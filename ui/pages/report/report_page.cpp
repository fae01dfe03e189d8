#include "pages/report/report_page.h"

#include "pages/controls.h"
#include "pages/notice.h"
#include "pages/report/paperwork_form.h"
#include "pages/report/photo_list.h"
#include "pages/report/printing.h"
#include "pages/report/report_preview.h"
#include "pdf/photos.h"
#include "plots/shown_text.h"
#include "report/enclosures.h"
#include "report/report_text.h"
#include "report/templates.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDesktopServices>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

namespace lt {
namespace {

QList<QWidget*> tabStopsIn(const QWidget* holder)
{
    auto stops = holder->findChildren<QWidget*>();
    stops.removeIf(
        [](const QWidget* each) { return !(each->focusPolicy() & Qt::TabFocus) || each->focusProxy(); });
    return stops;
}

} // namespace

template <class Widget>
Widget* ReportPage::replaced(Widget* old, Widget* next, QWidget* tabStopBefore)
{
    m_formColumn->insertWidget(old ? m_formColumn->indexOf(old) : -1, next);
    next->show();
    if (old) {
        old->hide();
        old->deleteLater();
    }
    // New widgets come last in the order of the Tab key, wherever they stand.
    for (QWidget* each : tabStopsIn(next))
        setTabOrder(std::exchange(tabStopBefore, each), each);
    return next;
}

bool ReportPage::keepPaperwork()
{
    rememberSite();
    const auto kept = m_draft.keep();
    if (!kept)
        m_notice->say(kept.error());
    return kept.has_value();
}

// Only once it is in view: opening an old case to read its verdict must not write to it.
void ReportPage::showEvent(QShowEvent* event)
{
    if (!m_form) {
        fillInFromSite();
        rebuildForm();
        rebuildPhotos();
    }
    showTemplate();
    updatePreview();
    Page::showEvent(event);
}

void ReportPage::fillInFromSite()
{
    const auto site = loadSiteDetails();
    if (!site)
        return m_notice->say(site.error());
    if (const auto paper = parseName<Paper>(site->paper))
        m_paper->setCurrentIndex(static_cast<int>(*paper));
    m_mask->setChecked(site->mask);
    if (!m_draft.file().record().simulated())
        m_site = *site;
    m_siteTemplate = fileOfTemplate(site->templateId);
    if (m_draft.file().whyOnlyRead())
        return;
    const CaseRecord& record = m_draft.file().record();
    for (const auto& [key, value] : site->lackingIn(record))
        m_draft.type(key, value);
    if (!site->templateId.empty() && !m_parts.empty() && record.templates.empty()) {
        if (const auto vendor = loadTemplate(site->templateId))
            m_draft.add(event::TemplateChosen{std::nullopt, *vendor});
        else
            m_notice->say(vendor.error());
    }
    m_typingPause->start();
}

void ReportPage::changeSite(const std::function<void(SiteDetails&)>& edit)
{
    if (!m_site)
        return;
    const SiteDetails before = *m_site;
    edit(*m_site);
    m_siteChanged = m_siteChanged || *m_site != before;
    m_typingPause->start();
}

void ReportPage::rememberSite()
{
    if (!m_site || !std::exchange(m_siteChanged, false))
        return;
    if (const auto saved = saveSiteDetails(*m_site); !saved)
        m_notice->say(Notice::Tone::Trouble, tr("The site's details are not remembered for later cases."),
                      displayed(saved.error().text()));
}

void ReportPage::rebuildForm()
{
    m_form = replaced(m_form, new PaperworkForm(m_draft.record()), findChild<QWidget*>("editTemplate"));
    handFocusOn(this, m_form);
    connect(m_form, &PaperworkForm::typed, this, &ReportPage::typed);
    updatePreview();
}

void ReportPage::rebuildPhotos()
{
    m_photos = replaced(m_photos, new PhotoList(m_draft.record()), tabStopsIn(m_form).back());
    connect(m_photos, &PhotoList::filesChosen, this, &ReportPage::addPhotos);
    connect(m_photos, &PhotoList::captioned, this, [this](int number, const std::string& caption) {
        m_draft.caption(number, caption);
        changed();
    });
    connect(m_photos, &PhotoList::removalAsked, this, [this](int number) {
        m_draft.add(event::Photo{.number = number, .removed = true});
        photosChanged();
    });
}

void ReportPage::photosChanged()
{
    keepPaperwork();
    rebuildPhotos();
    m_photos->setFocus();
    updatePreview();
}

void ReportPage::showTemplate()
{
    if (m_parts.empty())
        return;
    m_template->clear();
    for (const std::string& id : templateIds()) {
        const auto vendor = loadTemplate(id);
        m_template->addItem(vendor ? displayed(vendor->name) : tr("%1 (damaged)").arg(displayed(id)),
                            QString::fromStdString(id));
    }
    const VendorTemplate used = templateFor(m_draft.record(), choices().only.value_or(m_parts.front()));
    const QString id = QString::fromStdString(used.id);
    if (!used.name.empty() && m_template->findData(id) < 0)
        m_template->addItem(displayed(used.name), id);
    m_template->setCurrentIndex(std::max(m_template->findData(id), 0));
}

void ReportPage::chooseTemplate(const std::string& id)
{
    const auto vendor = loadTemplate(id);
    if (!vendor)
        return m_notice->say(vendor.error());
    m_draft.add(event::TemplateChosen{choices().only, *vendor});
    if (!choices().only)
        changeSite([&](SiteDetails& site) { site.templateId = id; });
    m_notice->hide();
    keepPaperwork();
    rebuildForm();
}

void ReportPage::editTemplate()
{
    if (m_draft.file().record().simulated())
        return m_notice->say(Notice::Tone::Information, tr("A practice case can't edit templates."),
                             tr("Real cases use them too. Edit them from the report of a real case."));
    const auto file = editableTemplate(m_template->currentData().toString().toStdString());
    if (!file)
        return m_notice->say(file.error());
    m_notice->say(Notice::Tone::Information, tr("Your copy of the template is %1").arg(displayedPath(*file)),
                  tr("Edit and save it, then choose it here again."));
    QDesktopServices::openUrl(QUrl::fromLocalFile(displayedPath(*file)));
}

void ReportPage::addPhotos(const QStringList& files)
{
    for (const QString& file : files) {
        if (auto photo = photoFrom(pathFrom(file), m_draft.record()))
            m_draft.add(std::move(*photo));
        else
            m_notice->say(photo.error());
    }
    photosChanged();
}

void ReportPage::typed(const std::string& key, const std::string& value)
{
    m_draft.type(key, value);
    changeSite([&](SiteDetails& site) { site.take({{key, value}}); });
    changed();
}

void ReportPage::changed()
{
    m_typingPause->start();
    // Masking reads the whole case again, which is too slow for between two keys.
    m_previewPause->start(m_mask->isChecked() ? 1000 : 200);
}

void ReportPage::updatePreview()
{
    if (!m_form)
        return;
    const CaseRecord record = m_draft.record();
    const auto masked = m_mask->isChecked() ? m_draft.outgoing(masking()) : OutgoingCase();
    if (!masked) {
        m_preview->showPage(nullptr, 0);
        return m_notice->say(masked.error());
    }
    const auto pages = std::make_shared<const ReportPages>(m_mask->isChecked() ? masked->record : record,
                                                           choices().only, choices().paper, Audience::Vendor,
                                                           ReportPages::Extent::SummariesOnly);
    m_preview->showPage(pages, 0);

    const auto missing = missingFields(pages->report());
    m_form->refresh(record, missing);
    QStringList labels;
    for (const ReportField& field : missing)
        labels << displayed(field.label);
    m_missing->setText(labels.isEmpty() ? tr("✓ Nothing is missing.")
                                        : tr("Still missing: %1").arg(labels.join(", ")));

    QStringList reminders;
    for (const std::string& reminder : remindersOf(pages->report()))
        reminders << displayed(reminder);
    setTextOrHide(m_reminders, reminders.join('\n'));
    QStringList aliases;
    for (const auto& [alias, name] : masked->aliases)
        // TRANSLATORS: A made-up name in a masked report, and the real one.
        aliases << tr("%1 is %2").arg(displayed(alias), displayed(name));
    setTextOrHide(m_aliases, aliases.join(", "));
    m_keepPhotos->setVisible(m_mask->isChecked() && !record.photos.empty());
}

ReportChoices ReportPage::choices() const
{
    const int request = m_request->currentIndex();
    return {static_cast<Paper>(m_paper->currentIndex()),
            request > 0 ? std::optional(m_parts.at(request - 1)) : std::nullopt};
}

Masking ReportPage::masking() const
{
    return maskingFor(m_mask->isChecked(), m_keepPhotos->isChecked());
}

void ReportPage::chooseFile(const QString& suffix, const QString& description, Output output)
{
    const QFileInfo beside(m_saved.isEmpty() ? displayedPath(m_draft.file().path()) : m_saved);
    auto* dialog = new QFileDialog(this, tr("Save the report"), beside.absolutePath(),
                                   QString("%1 (*.%2)").arg(description, suffix));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    std::string name = reportFileStem(m_draft.record(), m_mask->isChecked());
    if (const auto only = choices().only)
        name.append("-").append(nameOf(*only));
    name.append(output == Output::BagLabel   ? "-label"
                : output == Output::SiteCopy ? "-site"
                                             : "")
        .append(m_mask->isChecked() ? "-masked" : "");
    dialog->selectFile(displayed(name) + '.' + suffix);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, output](const QString& file) { save(file, output); });
    dialog->open();
}

void ReportPage::save(const QString& file, Output output)
{
    // A case file that can't take the paperwork is no reason to go without the report.
    const bool kept = keepPaperwork();
    ReportChoices chosen = choices();
    chosen.bagLabel = output == Output::BagLabel;
    chosen.audience = output == Output::SiteCopy ? Audience::Site : Audience::Vendor;
    chosen.inputs = {m_siteTemplate};
    const auto source = m_draft.outgoing(masking());
    const auto saved =
        source.and_then([&](const OutgoingCase& each) { return saveReport(each, pathFrom(file), chosen); });
    m_open->setVisible(saved.has_value());
    if (!saved)
        return m_notice->say(saved.error());
    m_saved = file;
    QStringList warnings;
    for (const std::string& warning : warningsAbout(*source, pathFrom(file)))
        warnings << displayed(warning);
    if (!kept)
        warnings << tr("What you added is in this report, but could not be kept in the case.");
    m_notice->say(warnings.isEmpty() ? Notice::Tone::Success : Notice::Tone::Information,
                  tr("Saved as %1").arg(file), warnings.join('\n'));
}

void ReportPage::print()
{
    keepPaperwork();
    auto outgoing = m_draft.outgoing(masking());
    if (!outgoing)
        return m_notice->say(outgoing.error());
    const auto source = std::make_shared<const OutgoingCase>(std::move(*outgoing));
    printPages(this, reportPages(*source, choices()), source, m_notice);
}

void ReportPage::copyForTicket()
{
    const auto source = m_draft.outgoing(masking());
    if (!source)
        return m_notice->say(source.error());
    QGuiApplication::clipboard()->setText(
        QString::fromStdString(ticketText(reportOf(source->record, choices().only))));
    m_notice->say(Notice::Tone::Success, tr("Copied. Paste it into the ticket."));
}

void ReportPage::openSaved()
{
    if (!QDesktopServices::openUrl(QUrl::fromLocalFile(m_saved)))
        m_notice->say(Notice::Tone::Trouble, tr("No program here opens %1.").arg(m_saved),
                      tr("The report is saved: open it on another computer, or install a viewer."));
}

} // namespace lt
