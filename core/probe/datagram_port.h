#pragma once

#include "probe/basics.h"
#include "probe/datagram_wire.h"

#include <map>
#include <set>

namespace lt::probe {

/// How long a device may take. It is short at first, so that a lossy link costs little time, and grows for a
/// device that is seen to be slow.
class Patience {
public:
    /// As long as libibmad waits.
    static constexpr Milliseconds longest{1000};

    Milliseconds usual() const;
    /// For the next query. After a silence it is now and then the longest.
    Milliseconds next();
    void noteAnswer(Clock::duration took);
    void noteSilence() { ++m_silences; }

private:
    Milliseconds m_slowest{};
    Clock::time_point m_forgetSlowestAt;
    int m_silences = 0; ///< In a row.
    Clock::time_point m_tryLongestAt;
};

/// Sends management datagrams from one InfiniBand port: only ever a Get that is on its list. One thread must
/// own all instances.
class DatagramPort {
public:
    explicit DatagramPort(std::unique_ptr<DatagramWire> wire) : m_wire(std::move(wire)) {}

    /// Takes the answer that was asked for ahead, or else asks now and discards all that are on their way.
    /// It repeats the question, so it doesn't ask the vendor's agent.
    std::optional<AttributeBytes> ask(const Get& get);
    /// Sends the question once. Discards all answers that are on their way.
    Arrival askOnce(const Get& get, Milliseconds atLeast = {});
    /// Lets the round trips of the next few ask() overlap. Asking ahead twice for the same sends one Get.
    void askAhead(const Get& get);
    /// So that no later ask() gets an old answer.
    void discardAhead() { m_ahead.clear(); }

    /// The id with which the answer will come; nothing where it can't be sent.
    std::optional<std::uint32_t> send(const Get& get, Milliseconds patience);
    std::optional<Arrival> receive(Milliseconds patience) { return m_wire->receive(patience); }

    /// How often to ask again what seldom changes: each second, or less often on a slow fabric.
    Milliseconds checkPeriod() const { return 10 * m_patience.usual(); }

    /// All but subnet queries to that LID then go by this entry of the port's P_Key table.
    void usePartition(int lid, int index) { m_partitions[lid] = index; }
    bool hasPartition(int lid) const { return m_partitions.contains(lid); }
    /// The last answer that each question of ask() and askOnce() has had.
    const std::map<Get, Arrival>& answers() const { return m_answers; }

private:
    struct Ahead {
        Get get;
        std::uint32_t id = 0;
        std::optional<Arrival> arrival;
    };

    Arrival exchange(const Get& get, Milliseconds atLeast);
    std::optional<AttributeBytes> persist(const Get& get);
    std::optional<AttributeBytes> takeAhead(const Get& get);
    std::optional<Get> routed(Get get);
    std::optional<Route> directedRouteTo(int lid);

    std::unique_ptr<DatagramWire> m_wire;
    Patience m_patience;
    std::vector<Ahead> m_ahead;
    std::map<int, int> m_partitions;
    std::set<int> m_answerByLid;
    bool m_directedOnly = false;
    std::map<Get, Arrival> m_answers;
};

} // namespace lt::probe
