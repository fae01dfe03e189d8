// What a case leaves to the cases beside it, and when it waits for them.

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "safety/other_links.h"
#include "wizard/handling.h"
#include "wizard/rules.h"
#include "wizard/stock.h"

#include <algorithm>

namespace lt::rules {
namespace {

constexpr std::string_view maybePulledId = "maybe-pulled";

const CaseClaim* firstCase(const Situation& now, const auto& matches)
{
    const auto found =
        std::ranges::find_if(now.others.claims, [&](const auto& each) { return matches(*each); });
    return found == now.others.claims.end() ? nullptr : found->get();
}

std::string caseText(const CaseClaim& claim)
{
    // TRANSLATORS: as in "case K7-042 (node02)".
    return printable(i18n("case %1 (%2)", claim.id, claim.nearEnd.node));
}

bool hasHandsInRack(const CaseClaim& claim)
{
    return claim.live && claim.leads && claim.hands && !claim.waitsForHands;
}

/// One whose step is meant to take this link down, or its peer's.
const CaseClaim* disturber(const Situation& now)
{
    return firstCase(now, [&](const CaseClaim& other) {
        return hasHandsInRack(other) && disturbs(other, *other.hands, now.others.own);
    });
}

/// One whose step is done so near that a slip could pull this link's cable.
const CaseClaim* handsNearby(const Situation& now)
{
    const CaseClaim& own = now.others.own;
    return firstCase(now, [&](const CaseClaim& other) {
        const auto isNear = [&](const Endpoint& port) {
            return sameMachine(port, own.nearEnd) || (own.farEnd && sameMachine(port, *own.farEnd));
        };
        return hasHandsInRack(other) &&
               (isOnNode(other, own.nearEnd.node) || std::ranges::any_of(other.hands->ports, isNear));
    });
}

bool wasUpSince(const CaseRecord& record, Instant since)
{
    return std::ranges::any_of(record.linkChanges, [&](const auto& change) {
        return change.at >= since && change.value.state == PortState::Active;
    });
}

bool hasSaid(const CaseRecord& record, const Finding& finding)
{
    return std::ranges::any_of(record.findings, [&](const auto& each) { return each.value == finding; });
}

/// Whether waiting for its ports and spares makes sense. Of two cases that may wait for each other's, the
/// younger goes on without.
bool mayGiveBack(const CaseClaim& other, const CaseClaim& own)
{
    const bool holdsSome = !own.spares.empty() || !own.tried.empty();
    const bool isOlder = std::tie(other.openedAt, other.id) < std::tie(own.openedAt, own.id);
    return other.state == CaseState::Open && other.recent && (other.leads || !other.live) &&
           !(other.waitsForStock && isOlder && holdsSome);
}

std::vector<int> numbersAtOwnSwitch(const CaseRecord& record, const std::vector<Endpoint>& ports)
{
    std::vector<int> numbers;
    if (const auto home = record.originalFarEnd(); home && home->isSwitch)
        for (const Endpoint& port : ports)
            if (sameMachine(port, *home))
                for (const SwitchPort& each : linkWithSwitchPorts(record).switchPorts)
                    if (port.port > 0 ? port.port == each.number
                                      : port.label == farPortLabel(record, each.number).printed)
                        numbers.push_back(each.number);
    return numbers;
}

/// How many spares the case may count on, now or after a wait.
std::optional<int> shareOfKit(const Situation& now, Part part)
{
    const auto& [own, claims, kit] = now.others;
    const Kit& ownKit = now.record.opening.kit;
    // The modules of other cages are numbered after the spare ones, so that count must stay.
    if (!kit.spares[part] || part == Part::SwitchPort || (isModule(part) && !ownKit.optics) ||
        (part == Part::SwitchModule && ownKit.modulesStayInCages))
        return now.record.shared.spares[part];
    int share = *kit.spares[part];
    for (const auto& other : claims)
        share -= mayGiveBack(*other, own) ? 0 : sparesTakenBy(*other, kit, part);
    int highest = 0;
    for (const auto& [unit, at] : own.spares) {
        share += unit.part == part && at < kit.countedAt ? 1 : 0;
        highest = std::max(highest, unit.part == part ? unit.number : 0);
    }
    return std::min(std::max(share, highest), mostSpares);
}

event::Shared sharedNow(const Situation& now)
{
    std::set<int> taken;
    std::set<int> lent;
    for (const auto& other : now.others.claims) {
        std::vector<Endpoint> kept = other->kept;
        if (other->lender)
            kept.push_back(*other->lender);
        for (const int port : numbersAtOwnSwitch(now.record, kept))
            taken.insert(port);
        for (const int port : numbersAtOwnSwitch(now.record, other->tried))
            (mayGiveBack(*other, now.others.own) ? lent : taken).insert(port);
    }
    event::Shared shared{{taken.begin(), taken.end()}, {lent.begin(), lent.end()}};
    for (const Part part : valuesOf<Part>())
        shared.spares[part] = shareOfKit(now, part);
    return shared;
}

std::optional<Finding> lackOfPorts(const CaseRecord& record)
{
    const auto wasFree = [&](const SwitchPort& port) {
        return port.free && std::ranges::count(record.shared.takenPorts, port.number) > 0;
    };
    if (record.opening.kit.spares[Part::SwitchPort] == 0 ||
        std::ranges::none_of(linkWithSwitchPorts(record).switchPorts, wasFree))
        return std::nullopt;
    if (const Stock stock = stockOf(record); !stock.freePorts.empty() || !stock.awaitedPorts.empty())
        return std::nullopt;
    return Finding{"no-free-port", Severity::Warning,
                   i18n("The free ports of %1 belong to other cases, or were found faulty. This case goes "
                        "on without one.",
                        endText(record, End::Far))};
}

std::optional<Finding> suspectPeer(const Situation& now)
{
    const CaseClaim* other = caseOnPeer(now.record, now.others);
    if (!other)
        return std::nullopt;
    return Finding{"peer-suspect", Severity::Warning,
                   i18n("The peer's own link is the suspect of %1. Slow or lost messages may come from "
                        "there. Go on with another peer if you can.",
                        caseText(*other))};
}

move::Record unusable(std::string why)
{
    return {{event::TrialEnded{Outcome::Unusable, std::move(why)}}};
}

} // namespace

std::optional<Move> giveWayOnLink(const Situation& now)
{
    const CaseClaim* leader = now.others.own.leads ? nullptr : leaderAmong(now.others);
    if (!leader)
        return std::nullopt;
    if (now.record.pendingStep())
        return move::Record{{event::Withdrawn{}}};
    if (now.record.openTrial() && !now.record.openWatch())
        return unusable(i18n("Another case took over the link."));
    return move::Wait{
        move::Wait::For::OtherHands,
        i18n("Waiting for %1, which works on this link, to end or be closed", caseText(*leader))};
}

std::optional<Move> voidIfDisturbed(const Situation& now)
{
    const CaseRecord& record = now.record;
    const Trial& trial = *record.openTrial();
    if (const CaseClaim* other = disturber(now))
        return unusable(i18n("A step of %1 disturbed the link.", caseText(*other)));
    // A short pull can be over before its news is taken in.
    const Instant lately = std::max(trial.start.from - Seconds(1), now.rack.now - Seconds(3));
    const auto isDrop = [&](const Timed<LinkState>& change) {
        return change.at >= lately && change.value.state == PortState::Down;
    };
    const CaseClaim* other = handsNearby(now);
    if (!other || trial.start.link.state != PortState::Active ||
        std::ranges::none_of(record.linkChanges, isDrop))
        return std::nullopt;
    move::Record ending = unusable(i18n("The link dropped while another cable was to be pulled."));
    ending.events.emplace_back(
        event::Noticed{{std::string(maybePulledId), Severity::Warning,
                        i18n("The link dropped during a step of %1. If you pulled this cable by mistake, "
                             "plug it back in. The trial doesn't count.",
                             caseText(*other))}});
    return ending;
}

std::optional<Move> waitForOtherHands(const Situation& now)
{
    const CaseRecord& record = now.record;
    const CaseClaim* other = disturber(now);
    if (const CaseClaim* nearby = other ? nullptr : handsNearby(now)) {
        const StepRecord* handling = lastHandling(record);
        const Instant since = handling ? handling->answer->at : Instant();
        const auto doubtedDrops = std::ranges::count_if(record.findings, [&](const auto& each) {
            return each.at >= since && each.value.id == maybePulledId;
        });
        // A link that drops by itself can only show that once no hands are near.
        if (doubtedDrops >= 2 ||
            (record.link().state != PortState::Active && (doubtedDrops > 0 || wasUpSince(record, since))))
            other = nearby;
    }
    if (!other)
        return std::nullopt;
    return move::Wait{move::Wait::For::OtherHands,
                      i18n("Waiting until the step of %1 is done", caseText(*other))};
}

std::optional<Move> waitForStock(const Situation& now, Unit unit)
{
    const auto& [own, claims, kit] = now.others;
    const Stock stock = stockOf(now.record);
    if (unit.original() || stock.isBorrowed(unit))
        return std::nullopt;
    if (unit.part == Part::SwitchPort) {
        if (stock.awaitedPorts.empty() || portFor(now.record, unit.number))
            return std::nullopt;
        return move::Wait{move::Wait::For::OtherStock,
                          i18n("Waiting for a free port: another case is using %1 %2",
                               endText(now.record, End::Far),
                               farPortText(now.record, stock.awaitedPorts.front()))};
    }
    const auto left = sparesLeftIn(kit, claims, unit.part);
    if (!left || *left > sparesTakenBy(own, kit, unit.part) ||
        std::ranges::count(own.spares, unit, &SpareTaken::unit) > 0)
        return std::nullopt;
    const CaseClaim* holder = firstCase(now, [&](const CaseClaim& other) {
        return mayGiveBack(other, now.others.own) && sparesTakenBy(other, now.others.kit, unit.part) > 0;
    });
    if (!holder)
        return std::nullopt;
    return move::Wait{move::Wait::For::OtherStock, i18n("Waiting for a spare %1: %2 has the last one",
                                                        partNoun(now.record, unit.part), caseText(*holder))};
}

std::optional<Move> waitToDisturb(const Situation& now, const Step& step)
{
    if (now.others.claims.empty())
        return std::nullopt;
    const StepReach reach = reachOf(now.record, step);
    const CaseClaim* busy = firstCase(now, [&](const CaseClaim& other) {
        return ((other.live && other.soaking) || hasHandsInRack(other)) &&
               disturbs(now.others.own, reach, other);
    });
    if (!busy)
        return std::nullopt;
    return move::Wait{move::Wait::For::OtherHands,
                      i18n("Waiting for %1, which the next step would disturb", caseText(*busy))};
}

move::Conclude concludeWithShare(const Situation& now, Conclusion conclusion)
{
    const int share = now.record.opening.kit.spares[Part::Cable];
    if (conclusion.byElimination.empty() ||
        share >= std::min(now.others.kit.spares[Part::Cable].value_or(0), 2))
        return {std::move(conclusion)};
    conclusion.kind = VerdictKind::Inconclusive;
    conclusion.parts.clear();
    conclusion.byElimination.clear();
    return {std::move(conclusion),
            i18n("Other cases had taken the spares, so a bad spare could not be ruled out.")};
}

std::optional<Move> takeStock(const Situation& now)
{
    const CaseRecord& record = now.record;
    if (const event::Shared shared = sharedNow(now); shared != record.shared) {
        move::Record news{{shared}};
        Kit kit = record.opening.kit;
        for (const Part part : valuesOf<Part>()) {
            if (shared.spares[part] == record.shared.spares[part] || isBorrowedNow(record, part))
                continue;
            kit.spares[part] = shared.spares[part].value_or(0);
            if (kit.spares[part] == 0 && now.others.kit.spares[part] > 0)
                news.events.emplace_back(event::Noticed{
                    {"no-spare-left", Severity::Warning,
                     i18n("Other cases have taken the last spare %1. This case goes on without one.",
                          partNoun(record, part))}});
        }
        if (kit != record.opening.kit)
            news.events.emplace_back(event::KitChanged{kit});
        return news;
    }
    for (const auto& finding : {lackOfPorts(record), suspectPeer(now)})
        if (finding && !hasSaid(record, *finding))
            return move::Record{{event::Noticed{*finding}}};
    return std::nullopt;
}

std::string portsOfOthersText(const Situation& now)
{
    const auto& farEnd = now.others.own.farEnd;
    std::set<std::string> names;
    for (const auto& other : now.others.claims)
        for (const auto* ports : {&other->kept, &other->tried})
            for (const Endpoint& port : *ports)
                if (farEnd && sameMachine(port, *farEnd) && !sameSocket(port, *farEnd))
                    names.insert(printable(port.label.empty() ? std::to_string(port.port) : port.label));
    return names.empty() ? ""
                         : " " + i18n("Don't take %1, which other cases hold.",
                                      choiceText(std::vector(names.begin(), names.end())));
}

std::string doubtFromOtherCases(const Situation& now, Instant since)
{
    const CaseClaim& own = now.others.own;
    const CaseClaim* other = firstCase(now, [&](const CaseClaim& each) {
        return std::ranges::any_of(each.drops, [&](const CausedDrop& drop) {
            return drop.at > since &&
                   (sameSocket(drop.port, own.nearEnd) || (own.farEnd && sameSocket(drop.port, *own.farEnd)));
        });
    });
    return other ? i18n("The link went down during a step of %1, so the drops can't be put down to any part.",
                        caseText(*other))
                 : "";
}

} // namespace lt::rules
