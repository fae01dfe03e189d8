#pragma once

#include "pages/page.h"
#include "wizard/wizard.h"

class QComboBox;
class QPushButton;
class QTimer;

namespace lt {

class Notice;
struct PaperworkField;

/// The paperwork, and saving the report. Make it once the case has a verdict.
class ReportPage : public Page {
    Q_OBJECT

public:
    explicit ReportPage(Wizard& wizard);

    /// Writes what was typed into the case. Where that fails, the page says so and keeps it.
    bool keepPaperwork();

signals:
    void verdictAsked();

private:
    void addForms();
    QWidget* makeEditor(const PaperworkField& field);
    void addButtons();
    void chooseFile(const QString& suffix, const QString& description);
    void save(const QString& file);
    void openSaved();

    Wizard& m_wizard;
    std::map<std::string, std::string> m_typed; ///< Not yet in the case.
    QTimer* m_typingPause;
    Notice* m_notice;
    QComboBox* m_paper;
    QPushButton* m_open;
    QString m_saved;
};

} // namespace lt
