#pragma once

// What a case holds and disturbs, as the cases beside it must know. Pure.

#include "casefile/case_record.h"

#include <memory>

namespace lt {

/// What a step with the hands takes down.
struct StepReach {
    std::vector<Endpoint> ports; ///< Both ends, the port to go to, and those that share a plug.
    bool wholeNode = false;
};

/// A spare that is out of the kit.
struct SpareTaken {
    Unit unit;
    Instant at;
};

/// A link that went down through a step on another.
struct CausedDrop {
    Endpoint port;
    Instant at;
};

/// All but the last five come from the case's record.
struct CaseClaim {
    std::string id;
    Instant openedAt;
    CaseState state = CaseState::Open;
    std::string host;
    std::string peer; ///< Only where test traffic runs through it.
    Endpoint nearEnd;
    std::optional<Endpoint> farEnd; ///< Where the link is now.
    bool roce = false;              ///< Its interface has another name than nearEnd.
    bool dead = false;              ///< Down since before its last trial.
    bool soaking = false;
    std::vector<Endpoint> kept;     ///< Its own switch port; at the end, also the new and the bad ones.
    std::vector<Endpoint> tried;    ///< Those that it may give back.
    std::vector<Endpoint> left;     ///< Those that its link was on before.
    std::optional<Endpoint> lender; ///< The switch port of the link that it borrows from.
    std::optional<StepReach> hands; ///< From when a step is asked until the next trial.
    std::vector<SpareTaken> spares;
    std::vector<CausedDrop> drops;

    bool leads = false; ///< It is the one case that gives steps on its link.
    bool waitsForHands = false;
    bool waitsForStock = false;
    bool live = false;   ///< A program has it connected.
    bool recent = false; ///< Live, or closed so lately that somebody may still be at it.
};

using Claims = std::vector<std::shared_ptr<const CaseClaim>>;

/// The spares that all cases of a shift draw on.
struct ShiftKit {
    /// Nothing: each case keeps its own count. Switch ports are never counted here.
    EnumMap<Part, std::optional<int>> spares;
    Instant countedAt; ///< What left the kit before this is not in the counts.
};

/// One case's view of the rest.
struct OtherCases {
    CaseClaim own;
    Claims claims;
    ShiftKit kit;
};

/// The record must have a link.
CaseClaim claimOf(const CaseRecord& record);
StepReach reachOf(const CaseRecord& record, const Step& step);

/// The step with the hands that waits, or that is done and not yet tried. Otherwise null.
const Step* stepInHand(const CaseRecord& record);

bool sameMachine(const Endpoint& a, const Endpoint& b);
bool sameSocket(const Endpoint& a, const Endpoint& b);
/// With or without a domain.
bool isOnNode(const CaseClaim& claim, const std::string& node);
/// Whether a step of `actor` takes the link of `other` down, or that of its peer.
bool disturbs(const CaseClaim& actor, const StepReach& reach, const CaseClaim& other);

/// The other case that gives steps on this link, or null.
const CaseClaim* leaderAmong(const OtherCases& others);
/// The unfinished case whose suspect is the link of this one's peer, or null.
const CaseClaim* caseOnPeer(const CaseRecord& record, const OtherCases& others);
/// Whether another case accounts for this link being down.
bool explainsDrop(const Claims& claims, const event::OtherLinkChanged& link);

/// How many of the kit's spares no case has taken; nothing where the kit doesn't count this part.
std::optional<int> sparesLeftIn(const ShiftKit& kit, const Claims& claims, Part part);
int sparesTakenBy(const CaseClaim& claim, const ShiftKit& kit, Part part);

} // namespace lt
