#pragma once

#include "wizard/claim_board.h"
#include "wizard/next_move.h"
#include "wizard/recorder.h"

namespace lt {

/// Keeps one case's claim on the board, and the case told of the others'. A practice case has no part in it.
class ClaimWatch {
public:
    /// In place of a board of its own. Null changes nothing.
    void join(std::shared_ptr<ClaimBoard> board);

    /// Call after anything that may have changed the case. `live`: it is connected to its link.
    void post(Recorder& recorder, bool live);
    /// Call before the walk advances. False where it must not, since another program has the turn.
    bool advance(Recorder& recorder);
    /// While this is kept, others() is exact, and no other program decides. Nothing where one does.
    std::optional<std::vector<Descriptor>> takeTurn();
    /// Reads the claims at once, since a script may pull a cable the moment that it is asked to.
    bool explains(const event::OtherLinkChanged& link);

    void setWait(const move::Wait& wait);
    /// It waits for another case, and nothing has changed since that was found.
    bool stillWaits() const { return m_stillWaits; }
    /// Why the case waits for another, as a line of activity; empty where it doesn't.
    const std::string& waitText() const { return m_wait.text; }
    const OtherCases& others() const { return m_others; }

private:
    void look(bool atOnce);

    std::shared_ptr<ClaimBoard> m_board = std::make_shared<ClaimBoard>();
    std::filesystem::path m_claimFile; ///< Empty until the case takes part.
    Descriptor m_held;
    OtherCases m_others;
    move::Wait m_wait;
    bool m_stillWaits = false;
    bool m_leads = false;
    bool m_toldOfFailure = false;
    int m_recordRevision = -1;
    int m_boardRevision = -1;
};

} // namespace lt
