#pragma once

#include "rack/outbox.h"

namespace lt {

/// Makes one stream of the far end's counters: a witness's while one answers, else the host's own.
class FarEndReader {
public:
    FarEndReader(Outbox& outbox, std::optional<Endpoint> lastFarEnd);

    /// A probe has started, or has gone.
    void setPresent(Side side, bool present);
    /// See Rack::guardSwitch.
    void setGuard(bool on);
    /// Both pass counters on only with `tell`.
    void onSample(const protocol::Sample& sample, bool tell);
    void onWitnessed(Side side, const protocol::Witnessed& witnessed, bool tell);

    const std::optional<Endpoint>& target() const { return m_target; }
    /// Each probe has had its chance to reach the target.
    bool settled() const;

    struct Reader {
        Side side = Side::Peer;
        protocol::PortName port;
    };
    /// The witness in use. It outlasts a move of the cable, and a moment's silence.
    const std::optional<Reader>& reader() const { return m_reader; }
    /// As a witness last saw them.
    const std::vector<SwitchPort>& switchPorts() const { return m_switchPorts; }
    const protocol::MarginAccess& margin() const { return m_margin; }

private:
    void aimAt(const Endpoint& target);
    void tellWitnesses();
    void readDirectly(bool on);

    Outbox& m_outbox;
    PerSide<bool> m_present;
    PerSide<bool> m_answered;
    std::optional<Endpoint> m_target;
    Instant m_aimedAt;
    bool m_mayHaveMoved = true; ///< The link has been down, or unwatched, since the target was seen on it.
    bool m_linkDown = false;
    std::optional<Reader> m_reader;
    Instant m_heardAt;
    bool m_direct = true;
    bool m_guard = false;
    std::vector<SwitchPort> m_switchPorts;
    protocol::MarginAccess m_margin;
};

} // namespace lt
