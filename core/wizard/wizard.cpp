#include "wizard/wizard.h"

#include "base/i18n.h"
#include "base/overloaded.h"
#include "wizard/counter_clearer.h"
#include "wizard/data_checker.h"
#include "wizard/handling.h"
#include "wizard/inspection.h"
#include "wizard/steps.h"
#include "wizard/walk.h"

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

Wizard::Wizard(CaseFile file, bool advanceByItself)
    : m_recorder(std::move(file)), m_advanceByItself(advanceByItself)
{
}

Wizard::~Wizard() = default;

void Wizard::connect(std::shared_ptr<Rack> rack)
{
    disconnect();
    m_rack = std::move(rack);
    m_clockOffset = std::max(Milliseconds(0), m_recorder.now() - m_rack->now());
    m_recorder.forgetFailure();
    m_problem.reset();
    m_progress = i18n("Connecting");
}

void Wizard::usePeer(const std::string& peer)
{
    if (!file().isNew() && !peer.empty() && peer != record().opening.target.peer)
        m_recorder.add(event::PeerChanged{peer});
    checkForFailure();
}

void Wizard::disconnect()
{
    m_rack.reset();
    m_phoneClock = {};
    m_walk.reset();
    m_tools = {};
    m_safety = {};
    m_lostContact.reset();
    m_loginQuestion.reset();
    m_ports.clear();
    m_chosenPort.reset();
    m_preview.reset();
    m_watchingBackToBack.reset();
    m_trafficOn = false;
}

bool Wizard::recording() const
{
    return m_walk && (!record().verdict || m_walk->accepting());
}

void Wizard::tick()
{
    if (m_phoneClock)
        return tickByPhone();
    if (!m_rack)
        return;
    const Instant now = m_rack->now();
    for (News& news : m_rack->poll()) {
        m_recorder.advanceTo(news.at + m_clockOffset);
        take(std::move(news));
        if (m_problem)
            break;
    }
    m_recorder.advanceTo(now + m_clockOffset);
    if (m_walk && !m_problem)
        advanceCase();
    steerRack();
    if (m_trafficOn && !m_problem)
        advanceDataCheck(m_recorder, *m_rack, m_tools, m_walk->readyForDataCheck());
    checkForFailure();
}

void Wizard::advanceCase()
{
    if (!record().verdict)
        m_site.advance(m_recorder);
    const bool mayAdvance =
        record().pendingStep() || (m_safety.knowsNode(record()) && !clearingIsUnderWay(m_recorder, m_tools));
    if (mayAdvance)
        m_walk->advance();
    if (!recording())
        return m_safety.rest(*m_rack);
    m_safety.advance(m_recorder, *m_rack);
    if (mayAdvance && m_walk->wantsInspection())
        m_tools.start(*m_rack, inspectionRequest(record()));
}

void Wizard::take(News news)
{
    std::visit(Overloaded{
                   [&](news::Progress& progress) { m_progress = std::move(progress.text); },
                   [&](news::LoginQuestion& question) { m_loginQuestion = std::move(question); },
                   [&](const news::PortsFound& found) {
                       m_sudoWouldAdd = found.sudoWouldAdd;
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
                       if (!m_walk && !m_recorder.failure())
                           m_walk = std::make_unique<Walk>(m_recorder, m_site.blacklist(), m_advanceByItself);
                   },
                   [&](const news::LinkSeen& seen) {
                       m_lostContact.reset();
                       if (recording())
                           m_recorder.take(seen);
                   },
                   [&](const news::CountersRead& read) {
                       if (recording())
                           m_recorder.take(read);
                   },
                   [&](const news::LatencyMeasured& measured) {
                       if (recording())
                           m_recorder.take(measured);
                   },
                   [&](const news::SwitchSeen& seen) {
                       if (recording())
                           m_safety.take(m_recorder, seen);
                   },
                   [&](const news::ToolRan& ran) { takeToolRun(ran); },
                   [&](news::ContactLost& lost) {
                       if (!m_lostContact) {
                           if (recording())
                               m_recorder.add(
                                   event::Noticed{{"contact-lost", Severity::Warning, lost.problem.cause}});
                           // A long sleep is no reason to give up on the node.
                           m_lastNeededContact = m_recorder.now();
                       }
                       m_lostContact = std::move(lost.problem);
                   },
                   [&](news::Failed& failed) { m_problem = std::move(failed.problem); },
               },
               news.what);
}

void Wizard::takeToolRun(const news::ToolRan& ran)
{
    if (!m_tools.finish(m_recorder, ran))
        m_safety.take(m_recorder, ran);
    else if (ran.id == clearingToolId)
        noteClearing(m_recorder, ran);
    else if (ran.id == blinkToolId && ran.status != 0)
        m_recorder.add(event::Noticed{{"cannot-blink", Severity::Warning,
                                       i18n("The port's LED can't be blinked: %1", complaintOf(ran))}});
}

void Wizard::takePorts(const std::vector<PortSummary>& ports)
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

void Wizard::steerRack()
{
    if (!m_rack || file().isNew() || !m_chosenPort || m_problem)
        return;
    const bool backToBack = record().confirmed(step_id::backToBack).value_or(false);
    if (std::exchange(m_watchingBackToBack, backToBack) != backToBack) {
        m_rack->watch({m_chosenPort->device, m_chosenPort->port, backToBack, lastFarEnd(record()),
                       record().opening.settings.latencyThresholds});
    }
    const bool mayLoad = recording() && m_safety.knowsNode(record()) && !concernAbout(Act::Load, record());
    if (std::exchange(m_trafficOn, mayLoad) != mayLoad)
        m_rack->setTraffic(mayLoad);
}

void Wizard::checkForFailure()
{
    if (!m_lostContact || stage() == Stage::Asking || stage() == Stage::Concluded)
        m_lastNeededContact = m_recorder.now();
    else if (m_recorder.now() - m_lastNeededContact > longestSilence)
        m_problem = m_lostContact;
    if (m_recorder.failure())
        m_problem = m_recorder.failure();
    if (m_problem)
        disconnect();
}

void Wizard::answerLogin(std::optional<std::string> answer)
{
    if (std::exchange(m_loginQuestion, std::nullopt))
        m_rack->answerLogin(std::move(answer));
}

void Wizard::choosePort(const Endpoint& port)
{
    if (stage() != Stage::ChoosingPort)
        return;
    m_chosenPort = port;
    m_preview.reset();
    m_rack->watch({.device = port.device, .port = port.port});
}

void Wizard::begin(event::Opened opening)
{
    if (stage() != Stage::ChoosingPort || !m_preview)
        return;
    opening.target.device = m_preview->nearEnd.device;
    opening.target.port = m_preview->nearEnd.port;
    open(std::move(opening));
    // From here on a new case is like a reopened one: the rack describes its link, and the walk starts.
    steerRack();
    checkForFailure();
}

void Wizard::open(event::Opened opening)
{
    opening.id = newCaseId();
    opening.version = LINKTRIAGE_VERSION;
    m_recorder.add(std::move(opening));
    if (!m_pastedText.empty())
        m_recorder.add(event::ToolRan{.id = "pasted", .out = std::move(m_pastedText)});
}

void Wizard::answer(bool done)
{
    // Take in what the link did up to this moment first; that may already answer the step.
    const auto steps = record().steps.size();
    tick();
    if (const Step* step = record().pendingStep(); step && m_walk && record().steps.size() == steps) {
        if (done && m_rack && step->id == step_id::clearCounter)
            startClearing(m_recorder, *m_rack, m_tools, *step,
                          stuckCounter(record(), m_walk->reasoning().symptoms()));
        m_walk->answer(done);
    }
    checkForFailure();
}

void Wizard::enter(const std::string& text)
{
    tick();
    if (m_walk)
        m_walk->enter(text);
    checkForFailure();
}

bool Wizard::canBlink() const
{
    return m_rack && m_walk && !record().simulated() && record().current->fabric == Fabric::Ethernet;
}

void Wizard::blink()
{
    if (canBlink())
        m_tools.start(*m_rack, blinkRequest(record()));
}

void Wizard::stop()
{
    if (m_walk)
        m_walk->stop();
    else if (record().current && !record().verdict)
        Walk(m_recorder, m_site.blacklist(), false).stop();
    checkForFailure();
}

void Wizard::startAcceptance(Seconds length)
{
    if (m_rack && m_walk)
        m_walk->startAcceptance(length);
}

void Wizard::setMinutesAtHand(int minutes)
{
    Kit kit = record().opening.kit;
    if (std::exchange(kit.minutesAtHand, minutes) != minutes && !record().verdict)
        m_recorder.add(event::KitChanged{kit});
}

Result<> Wizard::addToReport(decltype(Event::what) what)
{
    m_recorder.forgetFailure();
    m_recorder.add(std::move(what));
    if (m_recorder.failure())
        return failure(*m_recorder.failure());
    return {};
}

} // namespace lt
