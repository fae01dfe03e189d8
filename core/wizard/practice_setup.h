#pragma once

#include "casefile/case_record.h"
#include "practice/practice_rack.h"

#include "wizard/ticket.h"
#include <memory>

namespace lt {

/// The practice rack of one case, with a pair of hands that can do the wizard's steps on it.
class PracticeSetup {
public:
    /// For a new case, with a random seed unless one is given.
    static Result<PracticeSetup> start(std::string_view scenario, std::optional<std::uint64_t> seed = {});
    /// For a reopened one: the rack is as the case's steps left it.
    static Result<PracticeSetup> resume(const CaseRecord& record);

    const std::shared_ptr<PracticeRack>& rack() const { return m_rack; }
    const Scenario& scenario() const { return m_scenario; }
    /// What CaseSession::begin needs.
    event::Opened opening(const Settings& settings) const;
    Ticket ticket() const;

    /// Unplugs, swaps and plugs in again, which takes a few of the rack's seconds.
    void perform(const Step& step);

private:
    PracticeSetup(Scenario scenario, std::uint64_t seed);

    Scenario m_scenario;
    std::uint64_t m_seed;
    std::shared_ptr<PracticeRack> m_rack;
};

} // namespace lt
