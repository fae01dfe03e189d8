#pragma once

#include "diagnosis/limits.h"
#include "diagnosis/verdict.h"
#include "link/data_check.h"
#include "link/second.h"

namespace lt {

/// Trouble that no part of this link is to blame for.
struct OtherCause {
    Cause cause = Cause::Congestion;
    std::string evidence; ///< Whole sentences.
    std::string advice;
};

/// Collects what points away from the link's hardware.
class OtherCauses {
public:
    explicit OtherCauses(Limits limits) : m_limits(std::move(limits)) {}

    void observe(const Second& second);

    /// The most specific first: congestion is often a result of the others.
    std::vector<OtherCause> found(const LinkDescription& link,
                                  const std::optional<DataCheck>& dataCheck) const;

private:
    struct Excess {
        int seconds = 0;
        std::uint64_t total = 0;
    };

    Limits m_limits;
    PerEnd<std::map<std::string, Excess>> m_excess;
};

/// A setting that keeps the link from coming up whatever parts are fitted.
std::optional<OtherCause> blockingConfiguration(const LinkDescription& link);

} // namespace lt
