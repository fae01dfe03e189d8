#include "practice/simulated_link.h"

#include "base/i18n.h"

#include <fmt/core.h>

#include "practice/simulated_margin.h"
#include <algorithm>
#include <cmath>

namespace lt {
namespace {

using Symptom = PlantedFault::Symptom;

constexpr Milliseconds trainingTime{3000};
constexpr std::uint64_t roundTripsPerSecond = 380'000;

Readings freshCounters(Fabric fabric)
{
    const auto ethernet = names("rx_crc_errors", "rx_length_errors", "rx_missed_errors");
    const auto infiniBand =
        names("symbol_error", "link_error_recovery", "port_rcv_errors", "port_rcv_remote_physical_errors",
              "port_xmit_discards", "port_xmit_wait", "port_rcv_constraint_errors");
    Readings readings;
    const auto addAll = [&](const auto& counterNames) {
        for (const std::string_view name : counterNames)
            readings[std::string(name)] = {0};
    };
    fabric == Fabric::Ethernet ? addAll(ethernet) : addAll(infiniBand);
    addAll(names(counter::linkDowned, counter::packetsIn));
    return readings;
}

void addOutlier(LatencySummary& second, const Outlier& outlier)
{
    if (second.outliers.size() < outliersKept)
        second.outliers.push_back(outlier);
    Attribution& attribution = second.attribution;
    ++attribution.outliers[outlier.cause];
    if (outlier.cause != OutlierCause::Host && outlier.cause != OutlierCause::PeerHost)
        return;
    StallEvidence& evidence = outlier.cause == OutlierCause::Host ? attribution.host : attribution.peer;
    evidence.longest = std::max(evidence.longest, outlier.roundTrip);
    ++evidence.preemptions;
}

} // namespace

SimulatedLink::SimulatedLink(Scenario scenario, std::uint64_t seed)
    : m_scenario(std::move(scenario)), m_random(seed)
{
    for (const PlantedFault& fault : m_scenario.faults)
        m_faults.push_back({fault});
    for (int unit = 0; unit <= m_scenario.kit.spares[Part::Nic]; ++unit)
        m_adapterCounters[unit] = freshCounters(m_scenario.fabric);
    for (int port = 1; port <= switchPorts; ++port)
        m_portCounters[port] = freshCounters(m_scenario.fabric);
    train();
    for (const End end : valuesOf<End>()) {
        add(end, counter::linkDowned, earlierDrops().size());
        if (m_scenario.readsMargin)
            add(end, counter::age, Milliseconds(uptime - std::chrono::hours(1)).count());
    }
    // The trouble began a while before the technician came.
    for (auto past = std::chrono::minutes(2) / step; past > 0; --past)
        advance(true);
    m_untilActive = {};
    m_damagedPackets = 0;
}

void SimulatedLink::pull()
{
    if (state().state == PortState::Active)
        for (const End end : valuesOf<End>())
            add(end, counter::linkDowned, 1);
    m_plugged = false;
}

void SimulatedLink::plug()
{
    if (std::exchange(m_plugged, true))
        return;
    ++m_handlings;
    m_untilActive = trainingTime;
    train();
}

void SimulatedLink::train()
{
    for (double& factor : m_training.values)
        factor = m_scenario.readsMargin ? std::lognormal_distribution<>(0, 0.5)(m_random) : 1;
}

std::vector<int> SimulatedLink::earlierDrops() const
{
    if (!m_scenario.reportedDrops)
        return {};
    return {41'200,  66'900,  79'300,  101'800, 118'500, 127'100,
            146'400, 151'700, 153'200, 166'000, 174'900, 181'300};
}

void SimulatedLink::passWatch(const std::vector<Observation>& left, Milliseconds time)
{
    constexpr double dropsPerHour = 0.4;
    const bool faulty =
        std::ranges::any_of(m_faults, [this](const LiveFault& fault) { return present(fault); });
    const double hours = std::chrono::duration<double, std::ratio<3600>>(time).count();
    const std::uint64_t drops =
        faulty && hours > 1
            ? 2 + std::poisson_distribution<std::uint64_t>(dropsPerHour * hours + 1e-9)(m_random)
            : 0;
    for (const Observation& end : left) {
        for (const auto& [name, reading] : end.readings)
            countersAt(end.end)[name] = reading;
        add(end.end, counter::linkDowned, drops);
        if (m_scenario.readsMargin)
            add(end.end, counter::age, time.count());
    }
}

void SimulatedLink::addMargin()
{
    for (const End end : valuesOf<End>()) {
        SimulatedMargin margin{(end == End::Near ? 2e-10 : 1.5e-9) * m_training[end], 0, 0.002};
        for (const LiveFault& fault : m_faults) {
            const double factor = present(fault) && fault.at == end ? std::sqrt(m_training[end]) : 0;
            margin.weakLaneRate += fault.symptom == Symptom::RawRate ? 8e-5 * factor : 0;
            margin.burstsPerSecond += fault.symptom == Symptom::Tail ? 60 * factor : 0;
        }
        margin.addTo(countersAt(end), fullRate().bitsIn(step), std::chrono::duration<double>(step).count(),
                     m_random);
    }
}

void SimulatedLink::fit(Unit unit)
{
    pull();
    m_fitted[unit.part] =
        std::clamp(unit.number, 0, unit.part == Part::Nic ? m_scenario.kit.spares[Part::Nic] : mostSpares);
}

void SimulatedLink::moveTo(int port)
{
    pull();
    m_port = std::clamp(port, 1, switchPorts);
}

bool SimulatedLink::present(const PlantedFault& fault) const
{
    if (!fault.unit)
        return m_handlings < fault.handlingsToCure;
    if (fault.unit->part == Part::SwitchPort)
        return m_port == homePort;
    return m_fitted[fault.unit->part] == fault.unit->number;
}

bool SimulatedLink::shows(Symptom symptom) const
{
    return std::any_of(m_faults.begin(), m_faults.end(),
                       [&](const LiveFault& fault) { return fault.symptom == symptom && present(fault); });
}

bool SimulatedLink::chance(double perSecond)
{
    return std::uniform_real_distribution<>()(m_random) <
           perSecond * std::chrono::duration<double>(step).count();
}

const Readings& SimulatedLink::counters(End end) const
{
    return end == End::Near ? m_adapterCounters.at(m_fitted[Part::Nic]) : m_portCounters.at(m_port);
}

Readings& SimulatedLink::countersAt(End end)
{
    return end == End::Near ? m_adapterCounters.at(m_fitted[Part::Nic]) : m_portCounters.at(m_port);
}

void SimulatedLink::add(End end, std::string_view counterName, std::uint64_t count)
{
    auto& value = countersAt(end)[std::string(counterName)].value;
    value = value.value_or(0) + count;
}

void SimulatedLink::addErrors(const LiveFault& fault, bool withTraffic)
{
    if (!fault.on || !chance(fault.burstsPerSecond))
        return;
    const End end = fault.at.value_or(m_random() % 3 == 0 ? End::Near : End::Far);
    add(end, "symbol_error", 1 + std::geometric_distribution<std::uint64_t>(0.15)(m_random));
    if (withTraffic && m_random() % 3 == 0) {
        add(end, "port_rcv_errors", 1);
        ++m_damagedPackets;
    }
}

void SimulatedLink::addBackground()
{
    switch (m_scenario.background) {
    case Background::Congestion:
        add(End::Near, "port_xmit_wait", 2'000'000 + m_random() % 3'000'000);
        return add(End::Far, "port_xmit_discards", chance(1) ? 1 : 0);
    case Background::Partition:
        return add(End::Far, "port_rcv_constraint_errors", chance(2) ? 1 : 0);
    case Background::Mtu:
        return add(End::Far, "rx_length_errors", chance(5) ? 1 : 0);
    case Background::Upstream:
        return add(End::Near, "port_rcv_remote_physical_errors", chance(1) ? 1 : 0);
    case Background::Pcie:
        return add(End::Near, "rx_pci_signal_integrity", chance(2) ? 1 : 0);
    case Background::CorrectedErrors:
        return add(End::Near, counter::correctedBits, 1500 + m_random() % 1000);
    case Background::None:
    case Background::Fec:
    case Background::Software:
    case Background::HostStalls:
        return;
    }
}

void SimulatedLink::advance(bool withTraffic)
{
    for (LiveFault& fault : m_faults)
        if (fault.secondsOn > 0 && chance(1 / (fault.on ? fault.secondsOn : fault.secondsOff)))
            fault.on = !fault.on;

    if (m_plugged && m_untilActive > Milliseconds(0)) {
        m_untilActive -= step;
        if (m_untilActive <= Milliseconds(0) && m_scenario.fabric == Fabric::InfiniBand)
            add(End::Near, "symbol_error", 20 + m_random() % 60);
    }
    if (state().state != PortState::Active)
        return;

    for (const LiveFault& fault : m_faults)
        if (present(fault) && (fault.symptom == Symptom::Errors || fault.symptom == Symptom::DimLight))
            addErrors(fault, withTraffic);
    addBackground();
    if (m_scenario.readsMargin)
        addMargin();
    for (const End end : valuesOf<End>())
        add(end, counter::packetsIn, withTraffic ? roundTripsPerSecond / (Seconds(1) / step) : 0);
    if (shows(Symptom::Flaps) && chance(1.0 / 12)) {
        pull();
        m_plugged = true;
        m_untilActive = trainingTime;
    }
}

LinkRate SimulatedLink::fullRate() const
{
    return {4, m_scenario.fabric == Fabric::Ethernet ? 25'000 : 50'000};
}

Endpoint SimulatedLink::nearEnd() const
{
    const int unit = m_fitted[Part::Nic];
    return {.node = "node02",
            .device = "mlx5_0",
            .port = 1,
            .guid = fmt::format("0x02000000000c{:04x}", 0x20 + unit),
            .identity = {"Practice rack", "SIM-ADAPTER-200", fmt::format("SIM-A{:04}", 4170 + unit), "A1",
                         "1.0.0"}};
}

LinkState SimulatedLink::state() const
{
    if (!m_plugged || m_untilActive > trainingTime / 3 || shows(Symptom::Down) ||
        m_scenario.background == Background::Fec)
        return {PortState::Down};
    LinkRate rate = fullRate();
    if (shows(Symptom::Narrow))
        rate.lanes = 1;
    if (shows(Symptom::Slow))
        rate.laneMbps = 14'000;
    return {m_untilActive > Milliseconds(0) ? PortState::Training : PortState::Active, rate,
            Endpoint{.node = "leaf1",
                     .port = m_port,
                     .isSwitch = true,
                     .guid = "0x02000000000b0010",
                     .identity = {"Practice rack", "SIM-SWITCH-12", "SIM-S0093", "B2", "2.4.0"}}};
}

std::optional<ModuleLight> SimulatedLink::light() const
{
    if (!m_scenario.kit.optics)
        return std::nullopt;
    const double loss = shows(Symptom::DimLight) ? 11 : 1.2;
    return ModuleLight{{0.4, 0.6, 0.3, 0.5}, {0.4 - loss, 0.6 - loss, 0.3 - loss, 0.5 - loss}, -4.6, -8};
}

std::vector<SwitchPort> SimulatedLink::ports() const
{
    std::map<int, std::string> cabled{
        {1, "node01"}, {3, "node03"}, {4, "node04"}, {11, "spine1"}, {12, "spine2"}};
    if (m_wrongCableOut)
        cabled.erase(homePort + 1);
    if (m_plugged)
        cabled[m_port] = "node02";
    std::vector<SwitchPort> all;
    for (int port = 1; port <= switchPorts; ++port) {
        const std::string& neighbour = cabled[port];
        all.push_back({port, neighbour.empty(), neighbour, neighbour.starts_with("node"),
                       neighbour.empty() ? std::nullopt : std::optional(fullRate())});
    }
    return all;
}

LinkDescription SimulatedLink::description() const
{
    LinkDescription description{
        .fabric = m_scenario.fabric, .nearEnd = nearEnd(), .link = state(), .expectedRate = fullRate()};
    description.abilities = {
        {Measure::NearCounters, true, i18n("Simulated counters, read ten times a second.")},
        {Measure::FarCounters, true, i18n("Simulated counters of the switch port, read ten times a second.")},
        {Measure::Witness, true, i18n("The switch is read through node01, not across the suspect cable.")},
        {Measure::Traffic, true, i18n("A simulated ping-pong with node01, every message timed.")}};
    if (description.link.farEnd)
        description.switchPorts = ports();
    if (m_scenario.fabric == Fabric::Ethernet) {
        description.config[End::Near] = {9000, "rs528"};
        description.config[End::Far] = {m_scenario.background == Background::Mtu ? 1500 : 9216,
                                        m_scenario.background == Background::Fec ? "off" : "rs528"};
    }
    return description;
}

LatencySummary SimulatedLink::pingPong(const std::vector<Nanoseconds>& thresholds)
{
    const auto around = [this](double nanoseconds, double spread) {
        return Nanoseconds(std::llround(nanoseconds * std::lognormal_distribution<>(0, spread)(m_random)));
    };
    const bool congested = m_scenario.background == Background::Congestion;
    const Nanoseconds median = around(congested ? 9000 : 2600, 0.015);
    LatencySummary second{.count = roundTripsPerSecond, .min = Nanoseconds(2350), .median = median};

    // Each damaged packet costs a retransmission; hosts stall now and then on any link.
    std::vector<Outlier> slow;
    const auto addSlow = [&](Nanoseconds time, OutlierCause cause) {
        slow.push_back({m_sequence + m_random() % second.count, time, cause});
    };
    addSlow(around(congested ? 90'000 : 14'000, 0.35),
            congested ? OutlierCause::Congestion : OutlierCause::Unexplained);
    for (; m_damagedPackets > 0; --m_damagedPackets)
        addSlow(around(4e6, 0.4), OutlierCause::PathLoss);
    if (m_random() % 40 == 0)
        addSlow(around(140'000, 0.3), m_random() % 2 == 0 ? OutlierCause::Host : OutlierCause::PeerHost);
    if (m_scenario.background == Background::HostStalls) {
        constexpr Milliseconds period(100);
        for (int stall = 0; stall < Seconds(1) / period; ++stall)
            addSlow(around(2.5e6, 0.2), OutlierCause::Host);
        second.attribution.host.period = period;
    }
    std::sort(slow.begin(), slow.end(),
              [](const Outlier& a, const Outlier& b) { return a.roundTrip > b.roundTrip; });

    second.min = std::min(second.min, median);
    second.max = std::max(slow.front().roundTrip, median);
    second.total = median * (second.count - slow.size());
    for (const Outlier& each : slow) {
        second.total += each.roundTrip;
        if (!thresholds.empty() && each.roundTrip > thresholds.front())
            addOutlier(second, each);
    }
    for (const Nanoseconds threshold : thresholds) {
        const auto slower = std::count_if(slow.begin(), slow.end(),
                                          [=](const Outlier& each) { return each.roundTrip > threshold; });
        second.over.push_back(
            {threshold, threshold < median ? second.count : static_cast<std::uint64_t>(slower)});
    }
    m_sequence += second.count;
    return second;
}

} // namespace lt
