#pragma once

#include "casefile/case_record.h"
#include "sharing/address.h"
#include "sharing/share_connection.h"

namespace lt::sharing {

/// What a list shows of a shared case. Its text is someone else's, cut to one short line.
struct ListedCase {
    Address address;
    std::string technician; ///< The folder's owner.
    bool live = false;      ///< The technician's program has run within the last minute.
    std::string id;
    std::string node;
    std::string ticket;
    std::optional<CaseState> state; ///< Nothing where the case can't be read to its end.
    std::string headline;           ///< Of the verdict.
    std::optional<Instant> openedAt;
    bool simulated = false;

    /// "Open, live", "Finished: leaf1 port 2 is faulty."
    std::string stateText() const;
    /// The time since it was opened, by this computer's clock.
    std::optional<Seconds> age() const;
    /// Roughly, and empty where unknown.
    std::string ageText() const;
};

struct Listing {
    std::vector<ListedCase> cases; ///< The latest opened first.
    std::size_t leftOut = 0;       ///< Older ones, beyond the most that are listed.
    bool isOneCase = false;        ///< The folder holds a case itself, and nothing is listed.

    /// A sentence where the list is empty or not whole.
    std::string remark() const;
};

/// Keeps a list of the cases in a folder, or in /tmp, that the user's login may read.
class CaseLister {
public:
    CaseLister(Address parent, const std::filesystem::path& sshConfig);

    const Address& parent() const { return m_parent; }
    Contact contact() const { return m_connection.contact(); }
    void answerLogin(std::optional<std::string> answer) { m_connection.answerLogin(std::move(answer)); }
    /// Nothing until the first is whole.
    std::optional<Listing> listing() const;

private:
    Result<> serve(RemoteShell& shell);
    Result<Listing> list(RemoteShell& shell) const;

    Address m_parent;
    mutable std::mutex m_mutex;
    std::optional<Listing> m_listing;
    ShareConnection m_connection; ///< Last, so that its thread ends first.
};

} // namespace lt::sharing
