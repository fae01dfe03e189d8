#pragma once

#include "ssh/known_hosts.h"
#include "ssh/transport.h"

#include <optional>

namespace lt::ssh {

/// What a certificate claims. None of it is checked yet.
struct HostCertificate {
    PublicKey whole;
    PublicKey key; ///< The one that is vouched for.
    bool forHosts = false;
    std::vector<std::string> principals; ///< None: any host.
    std::uint64_t validFrom = 0;         ///< In seconds since 1970.
    std::uint64_t validUntil = 0;
    bool restricted = false; ///< It has critical options, of which none is defined for hosts.
    PublicKey authority;
    std::string signatureAlgorithm;
};

std::optional<HostCertificate> parseCertificate(std::string_view blob);

/// libssh can't negotiate host certificates, so this begins a key exchange of its own and hangs up once the
/// server has shown one. It proves nothing: libssh's handshake must then show that the server holds the key.
std::optional<HostCertificate> fetchCertificate(const Transport& transport, const Settings& settings,
                                                const Cancellation& cancellation);

/// Why the certificate doesn't vouch for the host, as a sentence; nothing where it does.
std::optional<std::string> flawIn(const HostCertificate& certificate, const HostRecords& records,
                                  const Settings& settings, const Cancellation& cancellation);

} // namespace lt::ssh
