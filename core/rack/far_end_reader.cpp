#include "rack/far_end_reader.h"

#include "protocol/codec.h"

#include <utility>

namespace lt {
namespace {

constexpr Milliseconds witnessSilence(1500);
constexpr Seconds witnessFirstAnswer(5);

} // namespace

FarEndReader::FarEndReader(Outbox& outbox, std::optional<Endpoint> lastFarEnd)
    : m_outbox(outbox), m_target(std::move(lastFarEnd)), m_aimedAt(outbox.now)
{
    // It comes from a case file, and a probe exits on a request that it can't accept.
    if (!protocol::decodeRequest(protocol::encode(protocol::Witness{m_target})))
        m_target.reset();
}

void FarEndReader::setPresent(Side side, bool present)
{
    m_present[side] = present;
    m_answered[side] = false;
    if (present)
        m_outbox.ask(side, protocol::Witness{m_target, m_guard});
    if (side == Side::Host) {
        m_mayHaveMoved = true;
        m_linkDown = false;
        m_direct = true;
    }
}

void FarEndReader::aimAt(const Endpoint& target)
{
    if (!m_target || m_target->guid != target.guid)
        m_switchPorts.clear();
    m_target = target;
    m_aimedAt = m_heardAt = m_outbox.now;
    m_answered = {};
    tellWitnesses();
}

void FarEndReader::setGuard(bool on)
{
    if (std::exchange(m_guard, on) != on)
        tellWitnesses();
}

void FarEndReader::tellWitnesses()
{
    for (const Side side : valuesOf<Side>())
        if (m_present[side])
            m_outbox.ask(side, protocol::Witness{m_target, m_guard});
}

void FarEndReader::readDirectly(bool on)
{
    if (std::exchange(m_direct, on) != on)
        m_outbox.ask(Side::Host, protocol::ReadFarEnd{on});
}

void FarEndReader::onSample(const protocol::Sample& sample, bool tell)
{
    m_linkDown = sample.link.state == PortState::Down;
    m_mayHaveMoved = m_mayHaveMoved || m_linkDown;
    if (const auto& farEnd = sample.link.farEnd) {
        if (!m_target || !m_target->samePortAs(*farEnd) || m_target->lid != farEnd->lid)
            aimAt(*farEnd);
        m_mayHaveMoved = false;
    }
    if (m_outbox.now > m_heardAt + witnessSilence)
        m_reader.reset();
    readDirectly(!m_reader);
    if (tell && !m_reader && sample.link.farEnd && sample.farEnd)
        m_outbox.tell(Observation{End::Far, sample.farEnd->origin, sample.farEnd->readings});
}

void FarEndReader::onWitnessed(Side side, const protocol::Witnessed& witnessed, bool tell)
{
    if (!m_target || !m_target->samePortAs(witnessed.target))
        return;
    m_answered[side] = true;
    // From one reader at a time, or an older look could undo a newer one.
    if (m_guard && !witnessed.switchPorts.empty() && (!m_reader || m_reader->side == side))
        m_outbox.tell(news::SwitchSeen{witnessed.switchPorts});
    if (!witnessed.via || (m_reader && m_reader->side != side))
        return;
    m_reader = {side, *witnessed.via};
    m_heardAt = m_outbox.now;
    m_margin = witnessed.margin;
    if (!witnessed.switchPorts.empty())
        m_switchPorts = witnessed.switchPorts;
    // A link that is up again may lead anywhere, until the host has seen where.
    if (tell && (m_linkDown || !m_mayHaveMoved))
        m_outbox.tell(Observation{End::Far, witnessed.counters.origin, witnessed.counters.readings});
}

bool FarEndReader::settled() const
{
    const auto awaited = [this](Side side) { return m_present[side] && !m_answered[side]; };
    return !m_target || m_reader || !(awaited(Side::Host) || awaited(Side::Peer)) ||
           m_outbox.now > m_aimedAt + witnessFirstAnswer;
}

} // namespace lt
