#include "wizard/claim_watch.h"

#include "base/i18n.h"

namespace lt {

void ClaimWatch::join(std::shared_ptr<ClaimBoard> board)
{
    if (!board || board == m_board)
        return;
    m_board = std::move(board);
    m_held = Descriptor();
    m_recordRevision = m_boardRevision = -1;
}

void ClaimWatch::post(Recorder& recorder, bool live)
{
    const CaseRecord& record = recorder.record();
    if (!record.current || record.simulated() || record.opening.masked || recorder.file().whyOnlyRead())
        return;
    if (!live)
        m_wait = {};
    m_leads = m_leads && live && !record.verdict;
    const bool forHands = m_wait.what == move::Wait::For::OtherHands;
    const bool forStock = m_wait.what == move::Wait::For::OtherStock;
    CaseClaim& own = m_others.own;
    if (m_recordRevision == record.revision && own.live == live && own.leads == m_leads &&
        own.waitsForHands == forHands && own.waitsForStock == forStock)
        return;
    if (std::exchange(m_recordRevision, record.revision) != record.revision)
        own = claimOf(record);
    m_stillWaits = false;
    own.live = live;
    own.leads = m_leads;
    own.waitsForHands = forHands;
    own.waitsForStock = forStock;
    m_claimFile = ClaimBoard::claimFileOf(recorder.file().path());
    if (const auto posted = m_board->post(recorder.file().path(), own, m_held);
        !posted && !record.verdict && !std::exchange(m_toldOfFailure, true))
        recorder.add(event::Noticed{
            {"cannot-claim", Severity::Warning,
             posted.error().cause + " " +
                 i18n("Other cases can't see which ports this one uses, so work on one case at a time.")}});
}

void ClaimWatch::setWait(const move::Wait& wait)
{
    m_wait = wait;
    m_stillWaits = !wait.text.empty();
}

void ClaimWatch::look(bool atOnce)
{
    if (m_claimFile.empty())
        return;
    m_board->refresh(atOnce);
    if (std::exchange(m_boardRevision, m_board->revision()) == m_board->revision())
        return;
    m_stillWaits = false;
    m_others.kit = m_board->kit();
    m_others.claims = m_board->claimsBesides(m_claimFile);
    // A copy of this very case holds nothing against it, unless that runs too.
    std::erase_if(m_others.claims, [&own = m_others.own](const auto& other) {
        return other->id == own.id && other->openedAt == own.openedAt && !other->live;
    });
}

bool ClaimWatch::advance(Recorder& recorder)
{
    post(recorder, true);
    look(false);
    if (m_claimFile.empty() || m_leads || recorder.record().verdict || leaderAmong(m_others))
        return true;
    const auto turn = takeTurn();
    m_leads = turn && !leaderAmong(m_others);
    post(recorder, true);
    return turn.has_value();
}

std::optional<std::vector<Descriptor>> ClaimWatch::takeTurn()
{
    if (m_claimFile.empty())
        return std::vector<Descriptor>();
    auto turn = m_board->lock();
    if (turn)
        look(true);
    else
        m_wait.text = i18n("Waiting for another LinkTriage to choose its step");
    return turn;
}

bool ClaimWatch::explains(const event::OtherLinkChanged& link)
{
    look(true);
    // With its switch's GUID, a port is compared by its number, and not with a label such as 9/2.
    event::OtherLinkChanged known = link;
    if (const auto& farEnd = m_others.own.farEnd; farEnd && link.port.isSwitch)
        known.port.guid = farEnd->guid;
    return explainsDrop(m_others.claims, known);
}

} // namespace lt
