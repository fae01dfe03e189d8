#pragma once

#include "survey/survey_state.h"

namespace lt::survey {

/// Large messages between pairs of hosts, for as long as this lives: some errors show only in packets.
class PairTraffic {
public:
    /// Returns once each pair has begun, or has failed.
    PairTraffic(SurveyState& state, const std::vector<std::string>& hosts);

    /// Notes on the state which pairs have run until now, and why the others haven't.
    void report();

private:
    struct Pair {
        std::string host;
        std::string peer;
        std::unique_ptr<Sweep> sweep;
        SweepStatus status;
    };

    /// How many pairs are still on their way up.
    std::size_t attend();

    SurveyState& m_state;
    std::size_t m_hosts;
    std::vector<Pair> m_pairs;
};

} // namespace lt::survey
