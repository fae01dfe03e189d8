#pragma once

#include "casefile/case_file.h"
#include "sharing/address.h"
#include "sharing/live_status.h"
#include "sharing/share_connection.h"

#include <deque>

namespace lt::sharing {

/// The helpdesk's side: keeps a local copy of a shared case growing, and posts messages to its inbox.
class CaseSubscriber {
public:
    /// `copy` is made where it is missing. One from before is carried on, if the case is still the same.
    static Result<std::unique_ptr<CaseSubscriber>>
    start(const Address& address, const std::filesystem::path& sshConfig, const std::filesystem::path& copy);
    ~CaseSubscriber();

    const Address& address() const { return m_address; }
    Contact contact() const { return m_connection.contact(); }
    void answerLogin(std::optional<std::string> answer) { m_connection.answerLogin(std::move(answer)); }

    /// Whether the copy has once held all of the mirror, and so a case.
    bool hasCase() const;
    /// The copy, to read; once there is a case.
    Result<CaseFile> openCopy() const;
    /// The account that shares the case.
    std::string technician() const;
    /// Nothing while the technician's program is silent.
    std::optional<LiveStatus> status() const;

    /// Kept until it is in the inbox, however often the connection breaks.
    Result<> send(const CaseRecord& record, Message message);
    /// Whether all that was sent is in the inbox, or was.
    bool allPosted() const;
    /// What was sent, and hasn't come back in the case yet.
    std::vector<Message> unconfirmed(const CaseRecord& record) const;

private:
    CaseSubscriber(const Address& address, const std::filesystem::path& sshConfig, std::filesystem::path path,
                   Descriptor copy);

    Result<> serve(RemoteShell& shell);
    Result<> post(RemoteShell& shell);
    /// True where there may be more.
    Result<bool> fetch(RemoteShell& shell);
    Result<> keep(std::string_view bytes);

    Address m_address;
    std::filesystem::path m_path;
    // For the connection's thread alone.
    Descriptor m_copy;
    std::size_t m_fetched = 0;
    std::string m_lastBytes; ///< Fetched again each time, to see that the mirror still goes on from them.
    std::string m_partLine;

    mutable std::mutex m_mutex;
    bool m_hasCase = false;
    std::string m_technician;
    std::string m_status;
    Instant m_heardAt{};
    std::vector<Message> m_sent;
    std::deque<std::pair<std::string, std::string>> m_outbox; ///< Name and content.
    ShareConnection m_connection;                             ///< Last, so that its thread ends first.
};

} // namespace lt::sharing
