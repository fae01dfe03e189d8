#include "wizard/claims.h"

#include "base/host_name.h"
#include "casefile/amending.h"
#include "casefile/naming.h"
#include "records/words.h"
#include "safety/other_links.h"
#include "wizard/handling.h"
#include "wizard/stock.h"

#include <algorithm>

namespace lt {
namespace {

bool sameName(const std::string& a, const std::string& b)
{
    return !a.empty() && !b.empty() && (a == b || a.starts_with(b + '.') || b.starts_with(a + '.'));
}

bool holdsSocket(const std::vector<Endpoint>& ports, const std::optional<Endpoint>& port)
{
    return port && std::ranges::any_of(ports, [&](const Endpoint& each) { return sameSocket(each, *port); });
}

Endpoint farSocket(const CaseRecord& record, int number, std::string label = {})
{
    const Endpoint far =
        record.originalFarEnd().value_or(Endpoint{.node = record.places.switchName, .isSwitch = true});
    return {.node = far.node,
            .device = far.device,
            .port = number,
            .isSwitch = far.isSwitch,
            .guid = far.guid,
            .label = std::move(label)};
}

/// Where the switch can't be read, a port has only the name that it was given.
std::optional<Endpoint> socketOfUnit(const CaseRecord& record, int unit)
{
    if (const auto home = record.originalFarEnd(); home && unit == 0)
        return home;
    const auto known = record.portOfUnit.find(unit);
    const std::string label = portLabelOfUnit(record, unit);
    if (known == record.portOfUnit.end() && label.empty())
        return std::nullopt;
    return farSocket(record, known == record.portOfUnit.end() ? 0 : known->second, label);
}

/// A finished case gives back what is neither fitted nor bad.
bool staysWithCase(const CaseRecord& record, Unit unit)
{
    const auto setAside = [&](const Trial& trial) { return trial.end && trial.end->setAside == unit; };
    return !record.verdict || record.fitted[unit.part] == unit.number ||
           std::ranges::count(record.verdict->value.conclusion.badSpares, unit) > 0 ||
           std::ranges::any_of(record.trials, setAside);
}

void claimUnit(CaseClaim& claim, const CaseRecord& record, Unit unit, Instant at)
{
    if (unit.original() || !staysWithCase(record, unit))
        return;
    auto& ports = record.verdict ? claim.kept : claim.tried;
    if (unit.part != Part::SwitchPort) {
        if (std::ranges::count(claim.spares, unit, &SpareTaken::unit) == 0)
            claim.spares.push_back({unit, at});
    } else if (const auto port = socketOfUnit(record, unit.number); port && !holdsSocket(ports, port)) {
        ports.push_back(*port);
    }
}

void claimUnits(CaseClaim& claim, const CaseRecord& record)
{
    for (const StepRecord& each : record.steps) {
        const Step& step = each.step;
        const bool pending = &step == record.pendingStep();
        if ((!pending && !each.done()) || !step.neighbour.empty())
            continue;
        if (step.kind == StepKind::Enter && step.unit)
            claimUnit(claim, record, *step.unit, each.askedAt);
        for (const Unit unit : unitsOf(step))
            claimUnit(claim, record, unit, each.askedAt);
        if (pending && step.port)
            claim.tried.push_back(farSocket(record, *step.port));
    }
    // The link itself may have shown what no step asked for.
    for (const Trial& trial : record.trials)
        for (const Unit unit : unitsChanged({}, trial.start.setup))
            if (!isBorrowedNow(record, unit.part) &&
                !(unit.part == Part::SwitchModule && record.opening.kit.modulesStayInCages))
                claimUnit(claim, record, unit, trial.start.from);
}

void claimDrops(CaseClaim& claim, const CaseRecord& record)
{
    for (const auto& [at, link] : record.otherLinks)
        if (!link.up)
            claim.drops.push_back({link.port.isSwitch ? farSocket(record, link.port.port) : link.port, at});
    for (const StepRecord& each : record.steps) {
        if (!each.step.physical() || !each.done())
            continue;
        for (const Endpoint& port : reachOf(record, each.step).ports) {
            std::erase_if(claim.drops, [&](const CausedDrop& drop) {
                return drop.at <= each.answer->at && sameSocket(drop.port, port);
            });
            claim.drops.push_back({port, each.answer->at});
        }
    }
}

bool isPortOf(const CaseClaim& claim, const Endpoint& port)
{
    if (port.isSwitch)
        return claim.farEnd && sameSocket(*claim.farEnd, port);
    const bool isInterface = port.port == 0;
    return isOnNode(claim, port.node) &&
           (port.device == claim.nearEnd.device ? isInterface || port.port == claim.nearEnd.port
                                                : isInterface && claim.roce);
}

} // namespace

bool sameMachine(const Endpoint& a, const Endpoint& b)
{
    if (!a.guid.empty() && !b.guid.empty())
        return a.guid == b.guid;
    // By phone, the device may go unnamed.
    return a.isSwitch == b.isSwitch && sameName(a.node, b.node) &&
           (a.device == b.device || a.device.empty() || b.device.empty());
}

bool sameSocket(const Endpoint& a, const Endpoint& b)
{
    if (!sameMachine(a, b))
        return false;
    if (!a.isSwitch)
        return a.port == b.port || a.port == 0 || b.port == 0;
    if (a.port > 0 && b.port > 0 && !a.guid.empty() && !b.guid.empty())
        return a.port == b.port;
    const auto name = [](const Endpoint& end) {
        return end.label.empty() && end.port > 0 ? std::to_string(end.port) : end.label;
    };
    return !name(a).empty() && records::samePortLabel(name(a), name(b));
}

bool isOnNode(const CaseClaim& claim, const std::string& node)
{
    return !claim.nearEnd.isSwitch && (sameName(claim.host, node) || sameName(claim.nearEnd.node, node));
}

const Step* stepInHand(const CaseRecord& record)
{
    if (record.verdict || record.openTrial())
        return nullptr;
    if (const Step* step = record.pendingStep(); step && step->physical())
        return step;
    const std::size_t stepsTried = record.trials.empty() ? 0 : record.trials.back().stepsBefore;
    return record.stepsUpToHandling > stepsTried ? &lastHandling(record)->step : nullptr;
}

StepReach reachOf(const CaseRecord& record, const Step& step)
{
    StepReach reach{{record.current->nearEnd}, step.unit && step.unit->part == Part::Nic};
    if (const auto port = socketOfUnit(record, record.fitted[Part::SwitchPort]))
        reach.ports.push_back(*port);
    if (step.port)
        reach.ports.push_back(farSocket(record, *step.port));
    const auto home = record.originalFarEnd();
    if (!home)
        return reach;
    const auto& ports = linkWithSwitchPorts(record).switchPorts;
    std::set<std::string> cages{cageOf(record, home->port)};
    for (const SwitchPort& port : ports)
        if (!step.neighbour.empty() && port.neighbour == step.neighbour)
            cages.insert(cageOf(record, port.number));
    for (const SwitchPort& port : ports)
        if (cages.contains(cageOf(record, port.number)))
            reach.ports.push_back(farSocket(record, port.number));
    return reach;
}

CaseClaim claimOf(const CaseRecord& record)
{
    const LinkDescription& link = *record.current;
    const Target& target = record.opening.target;
    const auto seenAt = lastFarEnd(record);
    CaseClaim claim{.id = record.opening.id,
                    .openedAt = record.openedAt,
                    .state = record.state(),
                    .host = withoutUser(target.host),
                    .peer = link.can(Measure::Traffic) ? withoutUser(target.peer) : "",
                    .nearEnd = link.nearEnd,
                    .farEnd = seenAt ? seenAt : socketOfUnit(record, record.fitted[Part::SwitchPort]),
                    .roce = link.fabric == Fabric::Ethernet && !link.nearEnd.guid.empty(),
                    .dead = !record.trials.empty() && record.link().state == PortState::Down &&
                            record.trials.back().start.link.state != PortState::Active &&
                            record.linkChanges.back().at <= record.trials.back().start.from,
                    .soaking = record.openTrial() && !record.openWatch()};
    if (const auto home = socketOfUnit(record, 0))
        claim.kept.push_back(*home);
    if (betweenSwitches(record))
        claim.kept.push_back(link.nearEnd);
    claimUnits(claim, record);
    for (const auto& [unit, port] : record.portOfUnit)
        if (unit != record.fitted[Part::SwitchPort])
            claim.left.push_back(farSocket(record, port));
    if (claim.farEnd && !holdsSocket(claim.kept, claim.farEnd) && !holdsSocket(claim.tried, claim.farEnd))
        (record.verdict ? claim.kept : claim.tried).push_back(*claim.farEnd);
    if (!record.verdict && !agreedLender(record).empty())
        if (const auto neighbour = stockOf(record).neighbour)
            claim.lender = farSocket(record, neighbour->number);
    if (const Step* step = stepInHand(record))
        claim.hands = reachOf(record, *step);
    claimDrops(claim, record);
    return claim;
}

bool disturbs(const CaseClaim& actor, const StepReach& reach, const CaseClaim& other)
{
    return holdsSocket(reach.ports, other.nearEnd) || holdsSocket(reach.ports, other.farEnd) ||
           isOnNode(actor, other.peer) ||
           (reach.wholeNode && (isOnNode(actor, other.host) || isOnNode(actor, other.nearEnd.node)));
}

const CaseClaim* leaderAmong(const OtherCases& others)
{
    std::vector ends{others.own.nearEnd};
    if (others.own.farEnd)
        ends.push_back(*others.own.farEnd);
    for (const auto& other : others.claims) {
        if (!other->live || !other->leads)
            continue;
        // Two switch ports are not compared: a link that is down may have left its port to another.
        const bool fromOtherEnd = other->farEnd && sameSocket(*other->farEnd, others.own.nearEnd);
        if (holdsSocket(ends, other->nearEnd) || fromOtherEnd || holdsSocket(ends, other->lender))
            return other.get();
    }
    return nullptr;
}

const CaseClaim* caseOnPeer(const CaseRecord& record, const OtherCases& others)
{
    const std::string peer = withoutUser(record.opening.target.peer);
    for (const auto& other : others.claims)
        if (other->state != CaseState::Finished && isOnNode(*other, peer))
            return other.get();
    return nullptr;
}

bool explainsDrop(const Claims& claims, const event::OtherLinkChanged& link)
{
    const Endpoint& port = link.port;
    return std::ranges::any_of(claims, [&](const auto& other) {
        if (!other->recent)
            return false;
        const auto& hands = other->hands;
        // The list of a switch's ports can be older than the move.
        if (holdsSocket(other->left, port) && isOnNode(*other, nodeIn(link.neighbour)) && !other->lender)
            return true;
        if (isPortOf(*other, port))
            return hands || other->dead;
        if (hands && hands->wholeNode && isOnNode(*other, port.isSwitch ? nodeIn(link.neighbour) : port.node))
            return true;
        const bool wasLeft =
            !other->lender && (holdsSocket(other->kept, port) || holdsSocket(other->tried, port));
        return port.isSwitch && (wasLeft || (hands && holdsSocket(hands->ports, port)));
    });
}

int sparesTakenBy(const CaseClaim& claim, const ShiftKit& kit, Part part)
{
    return static_cast<int>(std::ranges::count_if(claim.spares, [&](const SpareTaken& spare) {
        return spare.unit.part == part && spare.at >= kit.countedAt;
    }));
}

std::optional<int> sparesLeftIn(const ShiftKit& kit, const Claims& claims, Part part)
{
    if (!kit.spares[part] || part == Part::SwitchPort)
        return std::nullopt;
    int left = *kit.spares[part];
    for (const auto& claim : claims)
        left -= sparesTakenBy(*claim, kit, part);
    return std::max(left, 0);
}

} // namespace lt
