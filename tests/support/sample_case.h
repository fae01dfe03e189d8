#pragma once

#include "casefile/case_record.h"

namespace lt::test {

/// node02 mlx5_0 on port 2 of leaf1, a 40-port switch, with everything measurable.
LinkDescription sampleLink();

/// A second with the link up. An end without a count wasn't read.
Interval secondWith(std::optional<std::uint64_t> nearErrors, std::optional<std::uint64_t> farErrors);

/// Builds a case by applying events, on a clock that starts at 2031-03-04 12:00:00 UTC.
class CaseBuilder {
public:
    explicit CaseBuilder(const LinkDescription& link = sampleLink(), event::Opened opened = {});

    CaseRecord record;
    std::vector<Event> events;

    /// The events as a case file has them.
    std::string journal() const;

    CaseBuilder& add(EventKind what);
    /// Lets time pass with no contact.
    CaseBuilder& skip(int seconds);
    CaseBuilder& cover(const Interval& second, int times = 1);
    /// Times the second just covered: 50,000 round trips of about 2.3 us, and the worst as given.
    CaseBuilder& roundTrips(Nanoseconds worst);
    CaseBuilder& startTrial(const std::string& name);
    CaseBuilder& endTrial(Outcome outcome, const std::string& note = {});
    CaseBuilder& ask(Step step);
    /// Asks for a step, and has the link drop and return with a burst of errors.
    CaseBuilder& handle(const Step& step);
    /// A whole trial with noisy counts and latency.
    CaseBuilder& trial(const std::string& name, int seconds, bool faulty);
    CaseBuilder& conclude(const Conclusion& conclusion, const std::string& headline);

private:
    Instant m_now;
    LinkDescription m_link;
    std::uint32_t m_noise = 1;
};

/// The parts as a node reads them, with this serial number on the cable. The node calls itself gpu-047.
event::ToolRan partsRead(const std::string& cableSerial);

Step reseatStep();
Step fitStep(Part part, int unit, std::optional<int> port = {});

/// Baseline, reseat, spare cable and another port, which cures it. No verdict yet.
CaseBuilder walkedCase(event::Opened opened = {});

/// The same, with the switch port found faulty and the paperwork filled in.
CaseBuilder badPortCase(event::Opened opened = {});

} // namespace lt::test
