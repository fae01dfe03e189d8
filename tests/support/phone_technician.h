#pragma once

#include "base/clock.h"
#include "casefile/step.h"

namespace lt::test {

/// Settings that keep a case short on the real clock: only a loud, steady fault is looked for.
inline constexpr std::string_view quickPhoneSettings =
    R"({"settle_seconds":1,"longest_quiet_spell_seconds":0,"faintest_errors_per_minute":600})";

/// A person on the phone, at a link with one fault, who does each step and reads the counters out.
class PhoneTechnician {
public:
    /// While `bad` is fitted, `end` counts errors. Without one, the link is healthy.
    PhoneTechnician(std::optional<Unit> bad, End end, double errorsPerSecond);

    /// Does the step at `now`, and gives what is to be typed for it; empty unless it is an Enter step.
    std::string perform(const Step& step, Instant now);

    bool badIsFitted() const { return m_bad && m_fitted[m_bad->part] == m_bad->number; }

private:
    std::optional<Unit> m_bad;
    End m_end;
    double m_errorsPerSecond;
    Setup m_fitted;
    PerEnd<double> m_errors{{17, 230}};
    std::optional<Instant> m_countedUntil;
};

} // namespace lt::test
