#pragma once

#include "sharing/case_subscriber.h"
#include "window/helpdesk_panel.h"

class QComboBox;

namespace lt {

/// The helpdesk's side: sends notes, and asks for steps.
class FollowPanel : public HelpdeskPanel {
    Q_OBJECT

public:
    FollowPanel(CaseSession& session, sharing::CaseSubscriber& follower);

    void refresh() override;

private:
    Result<> send(const std::string& text) override;
    void answerLogin(std::optional<std::string> answer) override;
    void offerRequests();

    sharing::CaseSubscriber& m_follower;
    QComboBox* m_kind;
    std::vector<std::optional<Request>> m_offered; ///< One for each item of m_kind; nothing is a note.
    std::size_t m_offeredAt = SIZE_MAX;            ///< How far the case had come.
};

} // namespace lt
