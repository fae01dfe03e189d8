#pragma once

#include "pages/page.h"
#include "pages/report/report_draft.h"
#include "pdf/save_report.h"
#include "report/site_details.h"

#include <functional>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTimer;

namespace lt {

class Notice;
class PaperworkForm;
class PhotoList;
class ReportPreview;

/// The paperwork beside a preview, and saving the report. Make it once the case has a verdict.
class ReportPage : public Page {
    Q_OBJECT

public:
    explicit ReportPage(CaseSession& session);

    /// Writes what was typed into the case. Where that fails, the page says so and keeps it.
    bool keepPaperwork();

signals:
    void verdictAsked();

protected:
    void showEvent(QShowEvent* event) override;

private:
    enum class Output { Report, SiteCopy, BagLabel };

    QWidget* makeFormSide();
    void addTemplateCard(QBoxLayout* column);
    void addMaskingCard(QBoxLayout* column);
    QLayout* makePreviewSide();
    void addButtons();

    void fillInFromSite();
    template <class Widget>
    Widget* replaced(Widget* old, Widget* next, QWidget* tabStopBefore);
    void rebuildForm();
    void rebuildPhotos();
    void photosChanged();
    void showTemplate();
    void chooseTemplate(const std::string& id);
    void editTemplate();
    void addPhotos(const QStringList& files);
    void typed(const std::string& key, const std::string& value);
    void changed();
    void updatePreview();
    void changeSite(const std::function<void(SiteDetails&)>& edit);
    void rememberSite();

    ReportChoices choices() const;
    Masking masking() const;
    void chooseFile(const QString& suffix, const QString& description, Output output = Output::Report);
    void save(const QString& file, Output output);
    void print();
    void copyForTicket();
    void openSaved();

    ReportDraft m_draft;
    std::vector<Part> m_parts;
    /// Nothing where its file is to be left alone: in practice, and where it can't be read.
    std::optional<SiteDetails> m_site;
    std::filesystem::path m_siteTemplate;
    bool m_siteChanged = false;
    QTimer* m_typingPause;
    QTimer* m_previewPause;
    Notice* m_notice;
    QComboBox* m_request;
    QComboBox* m_template;
    QLabel* m_reminders;
    QBoxLayout* m_formColumn;
    PaperworkForm* m_form = nullptr;
    PhotoList* m_photos = nullptr;
    QCheckBox* m_mask;
    QCheckBox* m_keepPhotos;
    QLineEdit* m_maskAlso;
    QLabel* m_aliases;
    QLabel* m_missing;
    ReportPreview* m_preview;
    QComboBox* m_paper;
    QPushButton* m_open;
    QString m_saved;
};

} // namespace lt
