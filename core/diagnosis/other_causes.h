#pragma once

#include "diagnosis/limits.h"
#include "diagnosis/verdict.h"
#include "link/data_check.h"
#include "link/interval.h"
#include "link/latency.h"

namespace lt {

/// Trouble that no part of this link is to blame for.
struct OtherCause {
    Cause cause = Cause::Congestion;
    std::string evidence; ///< Whole sentences.
    std::string advice;
    bool presumesCleanLink = false; ///< On a link with errors, a part could be behind it after all.
    std::string headline;           ///< For the verdict, where it says more than the cause's own.
    bool explainsOnlySpeed = false; ///< No errors, drops or wrong data.
};

/// Whether any of them could be behind a ticket about more than speed.
bool explainsTrouble(const std::vector<OtherCause>& causes);

/// Collects what points away from the link's hardware.
class OtherCauses {
public:
    OtherCauses(Limits limits, std::string host, std::string peer)
        : m_limits(std::move(limits)), m_host(std::move(host)), m_peer(std::move(peer))
    {
    }

    void observe(const Interval& interval);
    /// A second of test traffic. Where we kept the host busy ourselves, only its payloads count.
    void observe(const LatencySummary& second, bool hostWasDisturbed);

    /// The most specific first: congestion is often a result of the others.
    std::vector<OtherCause> found(const LinkDescription& original, const LinkDescription& link,
                                  const std::optional<DataCheck>& dataCheck) const;
    /// What the traffic and the data check showed that is not among the causes, in whole sentences.
    std::vector<std::string> remarks(const LinkDescription& link,
                                     const std::optional<DataCheck>& dataCheck) const;

private:
    struct Excess {
        int seconds = 0;
        std::uint64_t total = 0;
    };

    bool softwareIsToBlame(const std::optional<DataCheck>& dataCheck) const;
    bool stallsAreSustained() const;
    OtherCause stalls() const;
    OtherCause corruptPayloads() const;

    Limits m_limits;
    std::string m_host;
    std::string m_peer;
    PerEnd<std::map<std::string, Excess>> m_excess;
    std::vector<LatencySummary> m_undisturbed; ///< Only the attribution of those seconds that had outliers.
    int m_undisturbedSeconds = 0;
    int m_badlyStalledSeconds = 0;
    std::uint64_t m_outliers = 0;
    std::uint64_t m_stalls = 0;
    std::uint64_t m_messages = 0;
    std::uint64_t m_corruptMessages = 0;
    std::optional<Damage> m_firstDamage;
    std::vector<Bandwidth> m_bandwidth; ///< The last few seconds, so that a swap soon shows.
};

/// A setting that keeps the link from coming up whatever parts are fitted.
std::optional<OtherCause> blockingConfiguration(const LinkDescription& link);

} // namespace lt
