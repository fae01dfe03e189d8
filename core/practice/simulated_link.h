#pragma once

#include "base/clock.h"
#include "link/description.h"
#include "link/latency.h"
#include "practice/scenario.h"

#include "link/observation.h"
#include <random>

namespace lt {

/// One pluggable optical module's light, a value a lane, in dBm.
struct ModuleLight {
    std::vector<double> sentDbm;
    std::vector<double> receivedDbm;
    double lowestSentDbm = 0; ///< The module's own alarm limits.
    double lowestReceivedDbm = 0;
};

/// The physics of the practice rack: one node, its cable, a switch, and the hidden faults.
class SimulatedLink {
public:
    static constexpr Milliseconds step{100};
    static constexpr int switchPorts = 12;
    static constexpr int homePort = 2;
    static constexpr std::chrono::hours uptime{52};

    SimulatedLink(Scenario scenario, std::uint64_t seed);

    void pull();
    /// The link trains for a few seconds, with errors, as real ones do.
    void plug();
    /// Pulls the cable first. Use moveTo for the switch port.
    void fit(Unit unit);
    void moveTo(int port);

    /// Pulls the cable in the next port by mistake, or plugs it back in.
    void setWrongCableOut(bool out) { m_wrongCableOut = out; }
    bool wrongCableOut() const { return m_wrongCableOut; }

    bool plugged() const { return m_plugged; }
    int port() const { return m_port; }
    int fitted(Part part) const { return m_fitted[part]; }

    /// Lets one step of time pass.
    void advance(bool withTraffic);
    /// Lets a watch pass, from the counters as they were left.
    void passWatch(const std::vector<Observation>& left, Milliseconds time);
    /// When the link dropped before the case, in seconds since the node started.
    std::vector<int> earlierDrops() const;

    Endpoint nearEnd() const;
    LinkState state() const;
    LinkDescription description() const;
    std::vector<SwitchPort> ports() const;
    /// At either module; nothing on a copper cable.
    std::optional<ModuleLight> light() const;
    const Readings& counters(End end) const;
    /// A second of ping-pong, slowed by the errors since the last one.
    LatencySummary pingPong(const std::vector<Nanoseconds>& thresholds);

private:
    struct LiveFault : PlantedFault {
        bool on = true;
    };

    bool present(const PlantedFault& fault) const;
    bool shows(PlantedFault::Symptom symptom) const;
    bool chance(double perSecond);
    Readings& countersAt(End end);
    void add(End end, std::string_view counterName, std::uint64_t count);
    void addErrors(const LiveFault& fault, bool withTraffic);
    void addBackground();
    void addMargin();
    void train();
    LinkRate fullRate() const;

    Scenario m_scenario;
    std::vector<LiveFault> m_faults;
    std::mt19937_64 m_random;
    Setup m_fitted;
    int m_port = homePort;
    bool m_plugged = true;
    bool m_wrongCableOut = false;
    int m_handlings = 0;
    Milliseconds m_untilActive{};
    PerEnd<double> m_training;                 ///< How this link-up has moved the error rates.
    std::map<int, Readings> m_adapterCounters; ///< By unit.
    std::map<int, Readings> m_portCounters;    ///< By port number.
    std::uint64_t m_damagedPackets = 0;
    std::uint64_t m_sequence = 0;
};

} // namespace lt
