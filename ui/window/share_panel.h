#pragma once

#include "window/case_sharing.h"
#include "window/helpdesk_panel.h"

namespace lt {

/// The technician's side: starts and stops sharing, and answers the helpdesk's requests.
class SharePanel : public HelpdeskPanel {
    Q_OBJECT

public:
    SharePanel(CaseSession& session, CaseSharing& sharing);

    void refresh() override;

private:
    Result<> send(const std::string& text) override;
    void answerLogin(std::optional<std::string> answer) override;
    void addForm();
    void addRequestCard();
    QString statusOf(const sharing::Contact& contact) const;

    CaseSharing& m_sharing;
    QWidget* m_form;
    QLabel* m_address;
    QPushButton* m_stop;
    QWidget* m_requestCard = nullptr;
    QLabel* m_request;
};

} // namespace lt
