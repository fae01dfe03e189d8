#pragma once

#include "sharing/case_subscriber.h"
#include "sharing/sharer.h"
#include "wizard/case_session.h"

namespace lt {

/// A wizard's tie to the other side of a shared case: to the helpdesk, or at the helpdesk to the technician.
class CaseSharing {
public:
    explicit CaseSharing(CaseSession& session) : m_session(session) {}

    /// For the sharing host. One that a case file names may be given only once the user has agreed to it.
    void setSshConfig(std::filesystem::path sshConfig) { m_sshConfig = std::move(sshConfig); }
    /// Starts once the case has begun.
    Result<> share(const std::string& parent, const std::string& audience);
    /// Fails where the shared folder has to stay as it is.
    Result<> stopSharing();
    void follow(std::unique_ptr<sharing::CaseSubscriber> follower) { m_follower = std::move(follower); }

    /// Exchanges messages, or reads what a case that is another program's has gained.
    void tick();

    /// Null unless the case is, or was, shared or followed.
    sharing::Sharer* sharer() const { return m_sharer.get(); }
    sharing::CaseSubscriber* follower() const { return m_follower.get(); }

private:
    CaseSession& m_session;
    std::filesystem::path m_sshConfig;
    std::optional<sharing::Offer> m_offer; ///< Until the case has begun.
    std::unique_ptr<sharing::Sharer> m_sharer;
    std::unique_ptr<sharing::CaseSubscriber> m_follower;
};

} // namespace lt
