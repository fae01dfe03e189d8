#include "support/sample_case.h"

#include "casefile/event_codec.h"

namespace lt::test {

using namespace std::chrono_literals;

namespace {

constexpr LinkRate sampleRate{4, 50'000};

EndChange symbolErrors(std::uint64_t count)
{
    EndChange end{.read = true};
    if (count > 0)
        end.rises.add("symbol_error", count);
    return end;
}

} // namespace

LinkDescription sampleLink()
{
    LinkDescription link;
    link.nearEnd = {
        .node = "node02",
        .device = "mlx5_0",
        .port = 1,
        .guid = "0x0002c90300a1b2c0",
        .lid = 12,
        .identity = {.vendor = "Example Networks", .partNumber = "EX-200A", .firmware = "20.31.1"}};
    link.link = {PortState::Active, sampleRate,
                 Endpoint{.node = "leaf1",
                          .port = 2,
                          .isSwitch = true,
                          .guid = "0x0002c90300ffee00",
                          .lid = 1,
                          .identity = {.vendor = "Example Networks", .partNumber = "EX-SW40"}}};
    link.expectedRate = sampleRate;
    for (int number = 1; number <= 40; ++number)
        link.switchPorts.push_back({.number = number, .free = number % 5 == 0});
    link.abilities = {{Measure::NearCounters, true, "Read from sysfs ten times a second."},
                      {Measure::FarCounters, true, "Read from leaf1 with management datagrams."},
                      {Measure::Witness, false, "No other port of node02 reaches the switch."},
                      {Measure::Traffic, true, "A verbs ping-pong with node03."}};
    return link;
}

Interval secondWith(std::optional<std::uint64_t> nearErrors, std::optional<std::uint64_t> farErrors)
{
    Interval second{PortState::Active, sampleRate};
    second.ends[End::Near] = nearErrors ? symbolErrors(*nearErrors) : EndChange{};
    second.ends[End::Far] = farErrors ? symbolErrors(*farErrors) : EndChange{};
    return second;
}

CaseBuilder::CaseBuilder(const LinkDescription& link, event::Opened opened)
    : m_now(std::chrono::sys_days(2031y / 3 / 4) + 12h), m_link(link)
{
    if (opened.id.empty())
        opened.id = "K7-42";
    opened.version = "0.1.0";
    opened.target.host = link.nearEnd.node;
    add(opened).add(event::LinkDescribed{link}).add(event::LinkChanged{link.link});
}

std::string CaseBuilder::journal() const
{
    std::string lines;
    for (const Event& event : events)
        lines += encodeEvent(event) + '\n';
    return lines;
}

CaseBuilder& CaseBuilder::add(EventKind what)
{
    record.apply(events.emplace_back(Event{m_now, std::move(what)}));
    return *this;
}

CaseBuilder& CaseBuilder::skip(int seconds)
{
    m_now += Seconds(seconds);
    return *this;
}

CaseBuilder& CaseBuilder::cover(const Interval& second, int times)
{
    for (int done = 0; done < times; ++done) {
        Interval covered = second;
        covered.from = m_now;
        skip(1).add(event::Covered{covered});
    }
    return *this;
}

CaseBuilder& CaseBuilder::roundTrips(Nanoseconds worst)
{
    LatencySummary summary{.count = 50'000, .min = 2100ns, .median = 2300ns, .max = worst, .total = 120ms};
    for (const Nanoseconds threshold : record.opening.settings.latencyThresholds)
        summary.over.push_back({threshold, worst > threshold ? 1U : 0U});
    if (worst > 100us)
        summary.outliers.push_back({7, worst});
    return add(event::LatencyMeasured{summary});
}

CaseBuilder& CaseBuilder::startTrial(const std::string& name)
{
    return add(event::TrialStarted{name, m_now, record.fitted, Basis::Observed, m_link.link});
}

CaseBuilder& CaseBuilder::endTrial(Outcome outcome, const std::string& note)
{
    return add(event::TrialEnded{outcome, note});
}

CaseBuilder& CaseBuilder::ask(Step step)
{
    step.number = static_cast<int>(record.steps.size()) + 1;
    return add(event::Asked{step});
}

CaseBuilder& CaseBuilder::handle(const Step& step)
{
    ask(step).cover(secondWith(0, 0), 12).cover(secondWith(40'000, 9'000));
    Interval down = secondWith(0, std::nullopt);
    down.state = PortState::Down;
    down.rate.reset();
    add(event::LinkChanged{{PortState::Down}}).cover(down, 14);
    if (step.port && m_link.link.farEnd)
        m_link.link.farEnd->port = *step.port;
    add(event::LinkChanged{m_link.link}).add(event::Answered{true, Basis::Observed});
    return cover(secondWith(25, 3)).cover(secondWith(0, 0), 5);
}

CaseBuilder& CaseBuilder::trial(const std::string& name, int seconds, bool faulty)
{
    const auto noise = [this](std::uint32_t below) {
        m_noise = m_noise * 1'664'525 + 1'013'904'223;
        return (m_noise >> 8) % below;
    };
    startTrial(name);
    for (int done = 0; done < seconds; ++done) {
        const std::uint64_t nearErrors = faulty && noise(9) == 0 ? 1 + noise(2) : 0;
        const std::uint64_t farErrors = faulty && noise(5) > 0 ? 1 + noise(60) : 0;
        cover(secondWith(nearErrors, farErrors));
        if (m_link.can(Measure::Traffic))
            roundTrips(faulty && noise(6) == 0 ? 150us + 1us * noise(2500) : 9us + 1us * noise(12));
    }
    return endTrial(faulty ? Outcome::Faulty : Outcome::Clean);
}

CaseBuilder& CaseBuilder::conclude(const Conclusion& conclusion, const std::string& headline)
{
    return add(event::Concluded{
        {conclusion,
         headline,
         {"Errors went on after reseating and with a spare cable.",
          "On leaf1 port 5 the link ran for 2 min with no error at either end, at the same rate."},
         {"Leave the cable in port 5, and label port 2 so that nobody uses it."}}});
}

event::ToolRan partsRead(const std::string& cableSerial)
{
    return {
        "parts", "mlxlink -m", 0,
        "==== node ====\nNode name: gpu-047.hpc.example.org\nServer serial: TAG7\nKernel version: 6.1.0-9\n"
        "==== adapter ====\n==== near end ====\nModule Info\n-----------\nVendor Serial Number : " +
            cableSerial + "\n"};
}

Step reseatStep()
{
    return {
        .kind = StepKind::Reseat, .title = "Reseat", .instruction = "Inspect, clean and reseat both ends."};
}

Step fitStep(Part part, int unit, std::optional<int> port)
{
    return {.kind = StepKind::Fit,
            .unit = Unit{part, unit},
            .port = port,
            .title = "Swap",
            .instruction = port
                               ? "Move the cable to port " + std::to_string(*port) + "."
                               : "Fit spare " + std::string(nameOf(part)) + " " + std::to_string(unit) + "."};
}

CaseBuilder walkedCase(event::Opened opened)
{
    CaseBuilder builder(sampleLink(), std::move(opened));
    builder.cover(secondWith(0, 4), 3).trial("Baseline", 40, true);
    builder.handle(reseatStep()).trial("Reseated", 30, true);
    builder.handle(fitStep(Part::Cable, 1)).trial("Spare cable", 35, true);
    builder.handle(fitStep(Part::SwitchPort, 1, 5)).trial("Port 5", 120, false);
    return builder;
}

CaseBuilder badPortCase(event::Opened opened)
{
    CaseBuilder builder = walkedCase(std::move(opened));
    builder.conclude({.kind = VerdictKind::Faulty, .parts = {Part::SwitchPort}, .confidence = 0.993},
                     "Port 2 of leaf1 is faulty.");
    builder.add(event::PaperworkSet{{{"technician", "Field technician"}, {"ticket", "HD-20417"}}});
    return builder;
}

} // namespace lt::test
