#include "window/case_sharing.h"

#include "base/i18n.h"

namespace lt {

Result<> CaseSharing::share(const std::string& parent, const std::string& audience)
{
    return sharing::offerOf(parent, audience, m_sshConfig).map([this](sharing::Offer offer) {
        m_offer = std::move(offer);
    });
}

Result<> CaseSharing::stopSharing()
{
    if (m_sharer && m_sharer->contact().state == sharing::Contact::State::Live) {
        m_sharer->withdraw();
        return {};
    }
    const auto folder = m_sharer ? m_sharer->address() : std::nullopt;
    m_sharer.reset();
    if (!folder)
        return {};
    return failure(i18n("The shared folder %1 can't be reached, and stays.", folder->text()),
                   i18n("Remove it later."));
}

void CaseSharing::tick()
{
    if (m_session.onlyReads())
        return m_session.lookOn(m_follower ? m_follower->status() : std::nullopt);
    if (m_offer && !m_session.file().isNew())
        m_sharer = std::make_unique<sharing::Sharer>(*std::exchange(m_offer, std::nullopt), m_session.file());
    if (!m_sharer)
        return;
    for (Message& message : m_sharer->exchange(m_session.record(), m_session.status()))
        m_session.receive(std::move(message));
}

} // namespace lt
