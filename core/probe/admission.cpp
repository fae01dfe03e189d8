#include "probe/admission.h"

#include "probe/basics.h"

#include <algorithm>
#include <map>

namespace lt::probe {
namespace {

/// Whatever share of the datagrams a link loses, it loses one and then none of these less than once in 500.
constexpr int echoesOfASoundPath = 200;
/// After this many silences in a row, an agent that has answered may have been given a key.
constexpr int silencesUntilDoubt = 6;
constexpr Milliseconds usualPatience(100);
/// Slow firmware must not pass for a refusal.
constexpr Milliseconds firstPatience = Patience::longest;

struct Admission {
    bool refused = false;
    bool sharesNoPartition = false;
    bool answers = false;
    int silences = 0; ///< In a row.
    Clock::time_point restUntil;
};

Admission& admissionOf(const std::string& guid, Agent agent)
{
    static std::map<std::string, EnumMap<Agent, Admission>> byGuid;
    return byGuid[guid][agent];
}

bool echoes(const Management& management, const Route& route, const std::string& guid, int times)
{
    // On a slow fabric fewer must do. A wrong refusal only leaves an end unmeasured, and says so.
    for (const auto deadline = Clock::now() + Seconds(3); times > 0 && Clock::now() < deadline; --times) {
        const auto echo = management.datagrams().askOnce(nodeInfoGet(route));
        if (!echo.bytes || nodeInfoIn(*echo.bytes).guid != guid)
            return false;
    }
    return true;
}

/// A link that is not active yet carries the subnet agent's datagrams, but no others.
bool carriesAllDatagrams(const Management& management, const Route& route, const Endpoint& node)
{
    const auto isActive = [&](const Route& to) {
        const auto port = management.portInfo(to, 0);
        return port && port->state == PortState::Active;
    };
    return isActive({}) && (node.isSwitch || isActive(route));
}

} // namespace

bool hasRefused(const std::string& guid, Agent agent)
{
    return admissionOf(guid, agent).refused;
}

void noteRefusal(const std::string& guid, Agent agent)
{
    admissionOf(guid, agent).refused = true;
}

std::string refusedCountersText(const std::string& guid, const std::string& name)
{
    if (admissionOf(guid, Agent::Performance).sharesNoPartition)
        return name + " shares no partition with this node in which one of them is a full member, so its "
                      "counters can't be read. Have the subnet manager make the switches or this node full "
                      "members of the default partition.";
    return name + " didn't answer a query for its counters, and isn't asked again. A performance "
                  "management key (PM_Key) may protect them.";
}

bool choosePartition(const Management& management, const std::string& guid, int lid,
                     const PerEnd<protocol::PartitionKeys>& tables)
{
    if (const auto shared = protocol::sharedPartition(tables)) {
        management.datagrams().usePartition(lid, (*shared)[End::Near]);
        return true;
    }
    for (const Agent agent : {Agent::Performance, Agent::Vendor})
        admissionOf(guid, agent) = {.refused = true, .sharesNoPartition = true};
    return false;
}

Arrival askIfAdmitted(const Management& management, const Get& get, const Endpoint& node)
{
    Admission& admission = admissionOf(node.guid, get.agent);
    // The node's LID, and the port that asks, may be others than last time.
    if (const auto own = admission.refused ? protocol::PartitionKeys() : management.limitingPartitions();
        !own.empty() && !management.datagrams().hasPartition(get.route.lid)) {
        const auto table = management.datagrams().ask(partitionsGet(get.route));
        if (!table || !carriesAllDatagrams(management, get.route, node) ||
            !choosePartition(management, node.guid, get.route.lid, {{own, partitionsIn(*table)}}))
            return {};
    }
    // Tries a few times where failure is quick.
    const auto deadline = Clock::now() + usualPatience * 3 / 2;
    for (int attempt = 0; attempt < 6 && !admission.refused; ++attempt) {
        if (Clock::now() < admission.restUntil || Clock::now() > deadline)
            break;
        const bool inDoubt = !admission.answers || admission.silences >= silencesUntilDoubt;
        if (inDoubt && !echoes(management, get.route, node.guid, 1))
            continue;
        const bool open = inDoubt && carriesAllDatagrams(management, get.route, node);
        const auto arrival = management.datagrams().askOnce(get, inDoubt ? firstPatience : Milliseconds());
        if (arrival.heard) {
            admission = {.answers = true};
            return arrival;
        }
        admission.refused = open && echoes(management, get.route, node.guid, echoesOfASoundPath) &&
                            carriesAllDatagrams(management, get.route, node);
        if (const int beyond = ++admission.silences - 2 * silencesUntilDoubt; beyond >= 0)
            admission.restUntil = Clock::now() + Seconds(std::min(1 + beyond, 30));
    }
    return {};
}

} // namespace lt::probe
