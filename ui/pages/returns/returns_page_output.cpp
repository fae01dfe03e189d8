// What leaves the returns page: the workbook, and one return as a PDF or on paper.

#include "base/i18n.h"
#include "pages/notice.h"
#include "pages/report/printing.h"
#include "pages/returns/returns_page.h"
#include "pdf/shipment_pages.h"
#include "plots/shown_text.h"
#include "report/returns_sheet.h"
#include "report/site_details.h"

#include <QCheckBox>
#include <QDate>
#include <QFileDialog>
#include <QGuiApplication>
#include <QScopeGuard>

#include <algorithm>

namespace lt {
namespace {

auto waitCursor()
{
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    return qScopeGuard(&QGuiApplication::restoreOverrideCursor);
}

/// As many as leave room for the table.
QString remarkLines(const std::vector<std::string>& remarks)
{
    constexpr std::size_t most = 5;
    QStringList lines;
    for (std::size_t index = 0; index < std::min(remarks.size(), most); ++index)
        lines << shortenedTo(400, oneLine(remarks[index]));
    if (remarks.size() > most)
        lines << displayed(i18np("And %1 more remark.", "And %1 more remarks.", remarks.size() - most));
    return lines.join('\n');
}

} // namespace

void ReturnsPage::askForFile(const QString& stem, const QString& suffix, const QString& description,
                             void (ReturnsPage::*save)(const std::filesystem::path&))
{
    auto* dialog = new QFileDialog(this, tr("Save"), displayedPath(m_folder),
                                   QString("%1 (*.%2)").arg(description, suffix));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(stem + '-' + QDate::currentDate().toString(Qt::ISODate) + '.' + suffix);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, save](const QString& file) { (this->*save)(pathFrom(file)); });
    dialog->open();
}

void ReturnsPage::exportSheet(const std::filesystem::path& file)
{
    const auto waiting = waitCursor();
    const auto rows = m_table->shown();
    if (const auto saved = saveReturnsSheet(rows, file); !saved)
        return m_notice->say(saved.error());
    m_notice->say(
        m_whole ? Notice::Tone::Success : Notice::Tone::Information,
        displayed(i18np("%1 part was saved as %2", "%1 parts were saved as %2", rows.size(), file.string())),
        m_whole ? QString() : tr("The cases are still being read, so parts may be missing."));
}

Result<ReturnsPage::Prepared> ReturnsPage::prepareReturn() const
{
    // Every case is read whole, and its proof laid out.
    constexpr std::size_t mostParts = 200;
    const auto rows = m_table->selected();
    if (rows.size() > mostParts)
        return badInput(i18n("One return holds up to %1 parts.", mostParts), i18n("Select fewer."));
    Prepared prepared;
    std::vector<WantedCase> wanted;
    for (const records::ReturnRow* row : rows) {
        if (!row->unit.original())
            prepared.remarks.push_back(
                i18n("A spare of case %1 is left out: the case has no request for it.", row->caseId));
        else if (const auto known = std::ranges::find(wanted, row->file, &WantedCase::file);
                 known != wanted.end())
            known->parts.push_back(row->unit.part);
        else
            wanted.push_back({row->file, {row->unit.part}});
    }
    if (wanted.empty() && !prepared.remarks.empty())
        return badInput(prepared.remarks.front(), i18n("Select parts that a verdict names."));
    const auto chosen = chooseCases(wanted);
    if (!chosen)
        return failure(chosen.error());
    prepared.remarks.insert(prepared.remarks.end(), chosen->leftOut.begin(), chosen->leftOut.end());

    const SiteDetails site = loadSiteDetails().value_or(SiteDetails());
    prepared.choices.paper =
        parseName<Paper>(site.paper)
            .value_or(QLocale().measurementSystem() == QLocale::ImperialUSSystem ? Paper::Letter : Paper::A4);
    const auto shipment = std::make_shared<Shipment>();
    for (const ChosenCase& each : chosen->cases) {
        // A case whose report was never opened lacks the site's details.
        auto source =
            outgoingCase(each.file, {{each.record.lastAt, event::PaperworkSet{site.lackingIn(each.record)}}},
                         maskingFor(m_mask->isChecked(), false));
        if (!source)
            return failure(source.error());
        shipment->add(std::move(*source), each.parts);
    }
    prepared.shipment = shipment;
    return prepared;
}

void ReturnsPage::saveReturn(const std::filesystem::path& file)
{
    const auto waiting = waitCursor();
    auto prepared = prepareReturn();
    const auto saved = prepared.and_then(
        [&](const Prepared& each) { return saveShipment(*each.shipment, file, each.choices); });
    if (!saved)
        return m_notice->say(saved.error());
    std::ranges::move(warningsAbout(*prepared->shipment, file), std::back_inserter(prepared->remarks));
    m_notice->say(prepared->remarks.empty() ? Notice::Tone::Success : Notice::Tone::Information,
                  displayed(i18n("%1: saved as %2", shipmentTitle(*prepared->shipment), file.string())),
                  remarkLines(prepared->remarks));
}

void ReturnsPage::printReturn()
{
    const auto waiting = waitCursor();
    auto prepared = prepareReturn();
    if (!prepared)
        return m_notice->say(prepared.error());
    std::ranges::move(doubtsAbout(*prepared->shipment), std::back_inserter(prepared->remarks));
    printPages(this, shipmentPages(*prepared->shipment, prepared->choices), prepared->shipment, m_notice,
               remarkLines(prepared->remarks));
}

} // namespace lt
