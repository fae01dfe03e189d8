#pragma once

#include "labs/lab.h"
#include "latency/sweep.h"
#include "support/programs.h"

#include <gmock/gmock.h>

namespace lt {

inline void PrintTo(OutlierCause cause, std::ostream* out) // NOLINT(readability-identifier-naming)
{
    *out << nameOf(cause);
}

} // namespace lt

namespace lt::test {

inline std::unique_ptr<Sweep> sweepIn(const Lab& lab, SweepRequest request)
{
    return startSweep({"node01", "node02", lab.sshConfig(), builtProbe}, std::move(request));
}

/// Throws where the sweep fails first, or hangs.
inline void awaitSweep(Sweep& sweep, const std::function<bool()>& done)
{
    SweepStatus status;
    const auto failed = [&] { return status.state == SweepStatus::State::Failed; };
    if (!eventually([&] { return done() || (status = sweep.poll(), failed()); }) || failed())
        throw std::runtime_error("the sweep got no further than: " + status.progress + ". " +
                                 status.problem.text());
}

inline void awaitSeconds(Sweep& sweep, std::size_t more)
{
    const auto wanted = sweep.result().seconds.size() + more;
    awaitSweep(sweep, [&] { return sweep.result().seconds.size() >= wanted; });
}

inline SweepResult finished(Sweep& sweep)
{
    awaitSweep(sweep, [&] { return sweep.poll().state == SweepStatus::State::Finished; });
    return sweep.result();
}

inline std::vector<OutlierCause> causesOver(const SweepResult& result, Nanoseconds length,
                                            Milliseconds since = {})
{
    std::vector<OutlierCause> causes;
    for (const auto& outlier : result.outliers)
        if (outlier.roundTrip >= length && outlier.at >= since)
            causes.push_back(outlier.cause);
    return causes;
}

inline void expectNearlyAll(const std::vector<OutlierCause>& causes, OutlierCause wanted)
{
    const auto right = std::count(causes.begin(), causes.end(), wanted);
    EXPECT_GT(right, 0);
    EXPECT_GE(100 * right, 95 * std::ssize(causes)) << testing::PrintToString(causes);
}

} // namespace lt::test
