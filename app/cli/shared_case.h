#pragma once

#include "cli/commands.h"
#include "cli/narrator.h"
#include "sharing/sharer.h"

namespace lt::cli {

/// What diagnose's options offer to a helpdesk; nothing without --share.
Result<std::optional<sharing::Offer>> offerIn(const DiagnoseOptions& options);

/// The technician's side of a helpdesk, in the terminal. Nothing in it fails the case.
class SharedCase {
public:
    SharedCase(std::optional<sharing::Offer> offer, CaseSession& session, Narrator& narrator, bool json);

    void tick();
    /// True where the line is for the helpdesk, and so answers no step.
    bool take(const std::string& line);
    /// Gives the mirror a moment to get the end of the case.
    void finish();

private:
    void tellContact(const sharing::Contact& contact);

    std::optional<sharing::Offer> m_offer;
    CaseSession& m_session;
    Narrator& m_narrator;
    bool m_json;
    std::optional<sharing::Sharer> m_sharer;
    sharing::Contact::State m_told = sharing::Contact::State::Connecting;
};

} // namespace lt::cli
