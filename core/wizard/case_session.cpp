#include "wizard/case_session.h"

#include "base/i18n.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "wizard/counter_clearer.h"
#include "wizard/data_checker.h"
#include "wizard/ethernet_switch.h"
#include "wizard/handling.h"
#include "wizard/inspection.h"
#include "wizard/steps.h"
#include "wizard/trial_ending.h"
#include "wizard/typed_source.h"
#include "wizard/typed_steps.h"
#include "wizard/verdict_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace lt {
namespace {

/// Long enough for a node to reboot.
constexpr std::chrono::minutes longestSilence{15};

std::string newCaseId()
{
    constexpr std::string_view letters = "ACEFHJKLMPRTUWXY"; // none that sounds or looks like another
    std::random_device random;
    return fmt::format("{}{}-{:03}", letters[random() % letters.size()], random() % 10, random() % 1000);
}

} // namespace

CaseSession::CaseSession(CaseFile file, bool advanceByItself)
    : m_recorder(std::move(file)), m_advanceByItself(advanceByItself)
{
}

void CaseSession::connect(std::shared_ptr<Rack> rack)
{
    disconnect();
    m_rack = std::move(rack);
    m_clockOffset = std::max(Milliseconds(0), m_recorder.now() - m_rack->now());
    m_recorder.forgetFailure();
    m_problem.reset();
    m_inspectionsAtConnect = record().inspections.size();
    m_watchIsRead = m_rests = false;
    m_progress = i18n("Connecting");
}

void CaseSession::consult(SiteRecords site)
{
    m_claims.join(site.board);
    m_site.consult(std::move(site));
}

void CaseSession::usePeer(const std::string& peer)
{
    if (!file().isNew() && !peer.empty() && peer != record().opening.target.peer)
        m_recorder.add(event::PeerChanged{peer});
    checkForFailure();
}

void CaseSession::disconnect()
{
    m_rack.reset();
    if (std::exchange(m_reasoning, std::nullopt))
        m_claims.post(m_recorder, false);
    m_acceptance.reset();
    m_tools = {};
    m_safety = {};
    m_mlxlink = {};
    m_lostContact.reset();
    m_loginQuestion.reset();
    m_ports.clear();
    m_chosenPort.reset();
    m_preview.reset();
    m_watchingBackToBack.reset();
    m_trafficOn = m_fullLoadOn = false;
    m_check.reset();
    m_history = {};
    m_dropCounters = {};
}

bool CaseSession::recording() const
{
    return m_reasoning && (!record().verdict || m_acceptance);
}

void CaseSession::tick()
{
    if (!m_rack)
        return;
    const Instant now = m_rack->now();
    for (News& news : m_rack->poll()) {
        m_recorder.advanceTo(news.at + m_clockOffset);
        if (m_check)
            m_check->take(news);
        take(std::move(news));
        if (m_problem)
            break;
    }
    m_recorder.advanceTo(now + m_clockOffset);
    if (m_check)
        m_check->advance();
    if (!m_problem && readHistory() && m_reasoning)
        advanceCase();
    // Nothing may stay running on the node.
    if (m_rests && record().state() == CaseState::OnWatch)
        return disconnect();
    steerRack();
    constexpr int quietSecondsBeforeDataCheck = 5;
    if (m_trafficOn && !m_problem)
        advanceDataCheck(m_recorder, *m_rack, m_tools,
                         m_verdictWaits || (!m_reasoning->symptoms().any() &&
                                            m_reasoning->lastTrial().quiet >= quietSecondsBeforeDataCheck));
    checkForFailure();
}

Situation CaseSession::situation() const
{
    return {record(),
            *m_reasoning,
            m_site.blacklist(),
            m_claims.others(),
            {m_recorder.now(), std::max(m_waitingSince, m_recorder.contactSince()), m_recorder.inContact(),
             m_recorder.steadyFor(), m_advanceByItself, m_acceptance, m_attended,
             m_dropCounters.settled(m_recorder.now(), record().current->can(Measure::FarCounters)),
             m_watchIsRead, m_inspectionsAtConnect}};
}

void CaseSession::advanceCase()
{
    if (!record().verdict)
        m_site.advance(m_recorder);
    m_reasoning->catchUp(record());
    constexpr int mostMovesAtOnce = 12;
    const auto knowsEnough = [this] {
        return record().pendingStep() || record().openWatch() ||
               (m_safety.knowsNode(record()) && !clearingIsUnderWay(m_recorder, m_tools));
    };
    const bool mayMove = m_claims.advance(m_recorder);
    for (int moves = 0; mayMove && moves < mostMovesAtOnce && !m_recorder.failure(); ++moves)
        if (!knowsEnough() || !makeNextMove())
            break;
    m_mlxlink.advance(m_recorder, *m_rack);
    recording() && !record().openWatch() ? m_safety.advance(m_recorder, *m_rack) : m_safety.rest(*m_rack);
}

bool CaseSession::makeNextMove()
{
    if (m_claims.stillWaits()) {
        m_waitingSince = m_recorder.now();
        return false;
    }
    if (const Move move = nextMove(situation()); !isDecision(move))
        return make(move);
    // Two cases that choose in the same instant must not take the same port.
    const auto turn = m_claims.takeTurn();
    if (!turn)
        return false;
    const bool moved = make(nextMove(situation()));
    m_claims.post(m_recorder, true);
    return moved;
}

bool CaseSession::readHistory()
{
    if (!m_preview || !(file().isNew() || m_history.isDue(record(), m_site)))
        return true;
    if (!m_history.advance(*m_rack, *m_preview, m_dropCounters, m_site, m_recorder.now()) || !m_reasoning)
        return false;
    m_history.writeInto(m_recorder);
    return true;
}

void CaseSession::takeTicket(const Ticket& ticket)
{
    if (file().isNew())
        return;
    event::PaperworkSet set{{{"ticket", ticket.number}, {"symptom", ticket.symptom}}};
    std::erase_if(set.values, [](const auto& field) { return field.second.empty(); });
    if (set = record().changesAmong(set); !set.values.empty())
        m_recorder.add(set);
    if (!ticket.drops || record().verdict)
        return;
    const DropAccount reported{DropAccount::Source::Ticket, ticket.drops->drops, ticket.drops->hours};
    if (std::ranges::count(record().history, reported) == 0)
        m_recorder.add(event::DropsCounted{{reported}});
}

bool CaseSession::make(const Move& move)
{
    const int revision = record().revision;
    m_verdictWaits = m_rests = false;
    m_claims.setWait({});
    std::visit(Overloaded{[&](const move::Wait& wait) {
                              m_verdictWaits = wait.what == move::Wait::For::DataCheck;
                              m_rests = wait.what == move::Wait::For::Hands;
                              m_claims.setWait(wait);
                              if (wait.what == move::Wait::For::Jobs || waitsForOtherCase())
                                  m_waitingSince = m_recorder.now();
                          },
                          [&](const move::Record& all) {
                              for (const EventKind& each : all.events) {
                                  m_recorder.add(each);
                                  m_watchIsRead =
                                      m_watchIsRead || std::holds_alternative<event::WatchRead>(each);
                              }
                          },
                          [&](const move::ReadParts&) { m_tools.readParts(*m_rack, record()); },
                          [&](const move::Conclude& end) {
                              if (record().openTrial())
                                  m_recorder.add(endingOf(record(), *m_reasoning));
                              m_recorder.add(event::Concluded{
                                  verdictFor(record(), *m_reasoning, end.conclusion, end.obstacle)});
                          }},
               move);
    m_reasoning->catchUp(record());
    if (m_acceptance && !record().openTrial() && record().trials.size() > m_acceptance->trialsBefore)
        m_acceptance.reset();
    return record().revision != revision;
}

void CaseSession::take(News news)
{
    std::visit(Overloaded{
                   [&](news::Progress& progress) { m_progress = std::move(progress.text); },
                   [&](news::LoginQuestion& question) { m_loginQuestion = std::move(question); },
                   [&](const news::PortsFound& found) {
                       m_sudoWouldAdd = found.sudoWouldAdd;
                       m_leftOut = found.leftOut;
                       takePorts(found.ports);
                   },
                   [&](const news::LinkDescribed& described) {
                       const Endpoint& nearEnd = described.description.nearEnd;
                       if (!m_chosenPort || nearEnd.device != m_chosenPort->device ||
                           nearEnd.port != m_chosenPort->port)
                           return;
                       m_preview = described.description;
                       if (file().isNew())
                           return;
                       if (auto other = otherMachineIn(described.description, record())) {
                           m_problem = std::move(other);
                           return;
                       }
                       m_recorder.take(described);
                       if (!m_reasoning && !m_recorder.failure()) {
                           m_reasoning.emplace(record(), m_canLeave);
                           m_waitingSince = m_recorder.now();
                       }
                   },
                   [&](const news::LinkSeen& seen) {
                       m_lostContact.reset();
                       if (recording())
                           m_recorder.take(seen);
                   },
                   [&](const Observation& read) {
                       if (m_preview)
                           m_dropCounters.take(read, m_recorder.now());
                       if (recording())
                           m_recorder.take(read);
                   },
                   [&](const news::LatencyMeasured& measured) {
                       if (recording())
                           m_recorder.take(measured);
                   },
                   [&](const news::SwitchSeen& seen) {
                       if (recording())
                           m_safety.take(m_recorder, m_claims, seen);
                   },
                   [&](const news::PortsInspected& inspected) {
                       m_history.take(inspected.ends);
                       m_tools.takeDetails(*m_rack, record(), inspected.ends);
                   },
                   [&](const news::ToolRan& ran) { takeToolRun(ran); },
                   [&](news::ContactLost& lost) {
                       m_tools.takeDetails(*m_rack, record(), {});
                       if (!m_lostContact) {
                           if (recording())
                               m_recorder.add(
                                   event::Noticed{{"contact-lost", Severity::Warning, lost.problem.cause}});
                           // A long sleep is no reason to give up on the node.
                           m_lastNeededContact = m_recorder.now();
                       }
                       m_lostContact = std::move(lost.problem);
                   },
                   [](const news::Captured&) {},
                   [&](news::Failed& failed) { m_problem = std::move(failed.problem); },
               },
               news.what);
}

void CaseSession::takeToolRun(const news::ToolRan& ran)
{
    if (ran.id.starts_with(checkToolId) || m_history.take(ran) || m_mlxlink.take(m_recorder, ran))
        return;
    if (!m_tools.finish(m_recorder, ran))
        m_safety.take(m_recorder, m_claims, ran);
    else if (ran.id == clearingToolId)
        noteClearing(m_recorder, ran);
    else if (ran.id == blinkToolId && ran.status != 0)
        m_recorder.add(event::Noticed{{"cannot-blink", Severity::Warning,
                                       i18n("The port's LED can't be blinked: %1", complaintOf(ran))}});
}

void CaseSession::takePorts(const std::vector<PortSummary>& ports)
{
    m_ports = rankPorts(ports);
    if (file().isNew() || m_chosenPort)
        return;
    const Target& target = record().opening.target;
    m_chosenPort = Endpoint{.node = target.host, .device = target.device, .port = target.port};
    if (std::none_of(ports.begin(), ports.end(), [&](const PortSummary& port) {
            return port.endpoint.device == target.device && port.endpoint.port == target.port;
        }))
        m_problem = {
            i18n("The case is about %1, which is no longer there.", endpointText(*m_chosenPort)),
            i18n("Check that the adapter is seated and its driver loaded, then open the case again.")};
}

void CaseSession::steerRack()
{
    if (!m_rack || file().isNew() || !m_chosenPort || m_problem)
        return;
    const bool backToBack = record().confirmed(step_id::backToBack).value_or(false);
    if (m_watchingBackToBack != backToBack || m_watchingSwitch != agreedSwitch(record())) {
        m_watchingBackToBack = backToBack;
        m_watchingSwitch = agreedSwitch(record());
        m_tools.takeDetails(*m_rack, record(), {}); // a new watch drops the question
        m_rack->watch({m_chosenPort->device, m_chosenPort->port, backToBack, lastFarEnd(record()),
                       record().opening.settings.latencyThresholds, record().opening.settings.trafficClass,
                       m_watchingSwitch});
    }
    const bool mayLoad = recording() && !record().openWatch() && m_safety.knowsNode(record()) &&
                         !concernAbout(Act::Load, record()) &&
                         (m_claims.others().own.leads || !leaderAmong(m_claims.others()));
    const bool mayFill = mayLoad && record().confirmed(step_id::fullLoad) == true && nodesAreIdle(record()) &&
                         !caseOnPeer(record(), m_claims.others());
    if (std::exchange(m_fullLoadOn, mayFill) != mayFill)
        m_rack->setFullLoad(mayFill);
    if (std::exchange(m_trafficOn, mayLoad) != mayLoad)
        m_rack->setTraffic(mayLoad);
}

void CaseSession::checkForFailure()
{
    m_claims.post(m_recorder, m_reasoning.has_value());
    if (!m_lostContact || stage() == Stage::Asking || stage() == Stage::Concluded || waitsForOtherCase())
        m_lastNeededContact = m_recorder.now();
    else if (m_recorder.now() - m_lastNeededContact > longestSilence)
        m_problem = m_lostContact;
    if (m_recorder.failure())
        m_problem = m_recorder.failure();
    if (m_problem)
        disconnect();
}

void CaseSession::answerLogin(std::optional<std::string> answer)
{
    if (std::exchange(m_loginQuestion, std::nullopt))
        m_rack->answerLogin(std::move(answer));
}

void CaseSession::choosePort(const Endpoint& port)
{
    if (stage() != Stage::ChoosingPort)
        return;
    m_chosenPort = port;
    m_preview.reset();
    m_check.reset();
    m_history = {};
    m_dropCounters = {};
    m_rack->watch({.device = port.device, .port = port.port});
}

void CaseSession::startCheck(const Target& target)
{
    if (stage() == Stage::ChoosingPort && m_preview && !m_check)
        m_check.emplace(*m_rack, LinkCheck{.target = target, .link = *m_preview, .leftOut = m_leftOut},
                        false);
}

void CaseSession::begin(event::Opened opening, const Places& stated)
{
    if (stage() != Stage::ChoosingPort || !m_preview)
        return;
    m_check.reset();
    opening.id = newCaseId();
    opening.version = LINKTRIAGE_VERSION;
    opening.target.device = m_preview->nearEnd.device;
    opening.target.port = m_preview->nearEnd.port;
    opening.settings.mpiCheck = opening.settings.mpiCheck && !opening.byPhone;
    opening.settings.prometheus = {};
    m_recorder.add(std::move(opening));
    if (!m_pastedText.empty())
        m_recorder.add(event::ToolRan{.id = "pasted", .out = std::move(m_pastedText)});
    if (stated != Places{})
        m_recorder.add(event::Located{stated});
    if (!m_history.history())
        m_history = {}; // a new watch drops its questions
    // From here on a new case is like a reopened one: the rack describes its link, and the moves start.
    steerRack();
    checkForFailure();
}

void CaseSession::beginOnOnlyPort(event::Opened opening, const Places& stated)
{
    tick();
    choosePort(ports().front().port.endpoint);
    tick();
    begin(std::move(opening), stated);
    tick();
}

void CaseSession::answer(bool done)
{
    // Take in what the link did up to this moment first; that may already answer the step.
    const auto steps = record().steps.size();
    tick();
    if (const Step* step = record().pendingStep();
        step && m_reasoning && record().steps.size() == steps && !(done && step->kind == StepKind::Enter)) {
        if (done && step->id == step_id::clearCounter)
            startClearing(m_recorder, *m_rack, m_tools, *step,
                          stuckCounter(record(), m_reasoning->symptoms()));
        make(done ? move::Record{{answerOf(record(), true)}}
                  : move::Record{eventsFor(correction::Cannot{}, record(), *m_reasoning).value()});
    }
    checkForFailure();
}

Result<> CaseSession::correct(const Correction& correction)
{
    if (const auto& why = file().whyOnlyRead())
        return failure(*why);
    if (!record().current)
        return badInput(i18n("The case has not begun."), "");
    if (m_reasoning)
        m_reasoning->catchUp(record());
    const auto events = m_reasoning ? eventsFor(correction, record(), *m_reasoning)
                                    : eventsFor(correction, record(), Reasoning(record()));
    if (!events)
        return failure(events.error());
    if (!m_rack)
        m_recorder.advanceTo(steadyNow());
    for (const EventKind& each : *events)
        m_recorder.add(each);
    m_acceptance.reset();
    m_waitingSince = m_recorder.now();
    if (m_reasoning)
        m_reasoning->catchUp(record());
    checkForFailure();
    return m_recorder.failure() ? Result<>(failure(*m_recorder.failure())) : Result<>();
}

void CaseSession::enter(const std::string& text)
{
    tick();
    const Step* step = record().pendingStep();
    if (!m_reasoning || !step || step->kind != StepKind::Enter)
        return;
    if (step->id == step_id::nodeCounters || step->id == step_id::switchCounters) {
        enterReading(text, step->id == step_id::nodeCounters ? End::Near : End::Far);
    } else {
        constexpr std::size_t longestPortName = 40;
        const std::string kept =
            printable(trimmed(text))
                .substr(0, step->id == step_id::freePort ? longestPortName : mostToolOutput);
        m_recorder.add(event::Answered{!trimmed(kept).empty(), Basis::Stated, kept});
    }
    m_reasoning->catchUp(record());
    checkForFailure();
}

void CaseSession::enterReading(const std::string& text, End end)
{
    const auto reading = observationIn(text, end, record(), m_recorder.now());
    const auto before = record().lastStated[end];
    m_recorder.add(event::Answered{!trimmed(text).empty(), Basis::Stated, text});
    if (reading)
        m_recorder.add(event::ReadingStated{*reading, {PortState::Active}});
    else if (!trimmed(text).empty())
        m_recorder.add(
            event::Noticed{{std::string(unreadableCountId), Severity::Warning, reading.error().text()}});
    if (reading && before && record().openTrial() && !between(*before, *reading).read)
        m_recorder.add(event::Noticed{
            {"readings-differ", Severity::Warning,
             i18n("That reading can't be compared with the one before: it is lower or stuck, or "
                  "one was typed and one pasted. The time between them doesn't count.")}});
}

bool CaseSession::canBlink() const
{
    return m_reasoning && !record().simulated() && !record().opening.byPhone &&
           record().current->fabric == Fabric::Ethernet;
}

void CaseSession::blink()
{
    if (canBlink())
        m_tools.start(*m_rack, blinkRequest(record()));
}

void CaseSession::stop()
{
    if (!record().current || (record().verdict && !m_acceptance))
        return;
    const bool connected = m_reasoning.has_value();
    connected ? m_reasoning->catchUp(record()) : void(m_reasoning.emplace(record()));
    if (!record().verdict)
        make(move::Conclude{m_reasoning->investigation().conclusionSoFar(),
                            i18n("The case was stopped before its end.")});
    else if (record().openTrial())
        make(move::Record{{endingOf(record(), *m_reasoning)}});
    m_acceptance.reset();
    m_claims.setWait({});
    if (!connected)
        m_reasoning.reset();
    checkForFailure();
}

void CaseSession::startAcceptance(Seconds length)
{
    if (m_reasoning && record().verdict && !record().opening.byPhone)
        m_acceptance = {length, record().inspections.size(),
                        record().trials.size() - (record().openTrial() ? 1 : 0)};
}

void CaseSession::setMinutesAtHand(int minutes)
{
    Kit kit = record().opening.kit;
    if (std::exchange(kit.minutesAtHand, minutes) != minutes && !record().verdict)
        m_recorder.add(event::KitChanged{kit});
}

Result<> CaseSession::addToReport(EventKind what)
{
    m_recorder.forgetFailure();
    m_recorder.add(std::move(what));
    if (m_recorder.failure())
        return failure(*m_recorder.failure());
    return {};
}

} // namespace lt
