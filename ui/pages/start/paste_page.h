#pragma once

#include "pages/page.h"
#include "reading/explanation.h"
#include "work/intake.h"

class QPlainTextEdit;
class QPushButton;

namespace lt {

class Notice;

/// Tool output from a ticket, pasted or dropped, beside what it means.
class PastePage : public Page {
    Q_OBJECT

public:
    explicit PastePage(Limits limits);

signals:
    /// `host` is the node that the text points to, or empty where it names none.
    void caseAsked(const std::string& host, const std::string& text);
    void workAsked(const lt::work::Intake& intake);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFile(const QString& path);
    void explain();

    Limits m_limits;
    Notice* m_notice;
    QPlainTextEdit* m_text;
    QPlainTextEdit* m_meaning;
    QPushButton* m_openCase;
    QPushButton* m_addToWork;
    std::string m_host;
    work::Intake m_intake;
};

} // namespace lt
