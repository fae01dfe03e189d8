#include "base/files.h"
#include "base/text.h"
#include "cli/case_setup.h"
#include "cli/connecting.h"
#include "cli/correction_lines.h"
#include "cli/helpdesk.h"
#include "cli/json_lines.h"
#include "cli/narrator.h"
#include "cli/shared_case.h"
#include "cli/terminal.h"
#include "window/case_folder.h"

#include <fmt/core.h>

namespace lt::cli {
namespace {

constexpr Milliseconds tickInterval{40};

std::optional<Reply> replyOfPerson(std::string_view line, StepKind kind)
{
    const std::string word = lowerCase(trimmed(line));
    if (word == "y" || word == "yes" || word == "done" || (word.empty() && Step{.kind = kind}.physical()))
        return Reply::Done;
    if (word == "n" || word == "no" || word == "skip")
        return Reply::Cannot;
    return word == "stop" ? std::optional(Reply::Stop) : std::nullopt;
}

/// The wizard, with standard input and output as its technician.
class TerminalCase {
public:
    TerminalCase(CaseFile file, const DiagnoseOptions& options, SiteRecords site,
                 std::optional<sharing::Offer> offer)
        : m_options(options), m_session(std::move(file), false), m_narrator(m_session, options.json),
          m_shared(std::move(offer), m_session, m_narrator, options.json),
          m_acceptance(std::chrono::minutes(options.acceptanceMinutes)),
          m_reopens(options.reopen && m_session.record().verdict)
    {
        m_session.consult(std::move(site));
        if (options.canLeave || !options.json)
            m_session.allowLeaving();
    }

    Result<> run()
    {
        Result<> going = connectCase(m_session, m_narrator, m_options).map([this](CaseStart start) {
            m_start = std::move(start);
            m_session.takeTicket(ticket());
        });
        while (going && !m_finished) {
            m_session.tick();
            m_shared.tick();
            while (!m_input.empty() && m_shared.take(m_input.front()))
                m_input.take();
            m_narrator.catchUp();
            going = m_narrator.status().and_then([this] { return act(); });
            if (!m_finished)
                letTimePass();
        }
        return going.and_then([this] { return m_narrator.status(); });
    }

private:
    const CaseRecord& record() const { return m_session.record(); }

    Ticket ticket() const
    {
        Ticket given = m_start.practice ? m_start.practice->ticket() : Ticket();
        if (m_options.reportedDrops)
            given.drops = {m_options.reportedHours, *m_options.reportedDrops};
        return {m_options.ticket, m_options.symptom, given.drops};
    }

    Result<> act()
    {
        switch (m_session.stage()) {
        case Stage::Failed:
            return failure(*m_session.problem());
        case Stage::LoggingIn:
            m_session.answerLogin(askLoginQuestion(*m_session.loginQuestion()));
            return {};
        case Stage::ChoosingPort:
            return choosePort();
        case Stage::Asking:
            return takeAnswer();
        case Stage::Settling:
        case Stage::Soaking:
            return takeUnaskedLine();
        case Stage::OnWatch:
            m_shared.finish();
            m_narrator.tellWatch();
            m_finished = true;
            return {};
        case Stage::Concluded:
            // Only now that the link is reached, so that a failed login leaves the verdict standing.
            if (std::exchange(m_reopens, false)) {
                m_stopCounts = true; // there may be no step for a queued correction to answer
                return m_session.correct(correction::GoOn{});
            }
            finish();
            return {};
        case Stage::Offline:
        case Stage::Connecting:
            break;
        }
        return {};
    }

    Result<> choosePort()
    {
        if (m_session.preview()) {
            m_session.begin(m_start.opening);
            m_session.takeTicket(ticket());
        }
        if (std::exchange(m_portChosen, true))
            return {};
        if (!m_session.sudoWouldAdd().empty())
            m_narrator.say("note", m_session.sudoWouldAdd() + " For that, add --sudo.");
        for (const RankedPort& ranked : m_session.ports())
            m_narrator.say("port", fmt::format("{}: {}.", endpointText(ranked.port.endpoint), ranked.reason));
        return portToTest(m_session.ports(), m_options).map([this](const RankedPort& ranked) {
            m_session.choosePort(ranked.port.endpoint);
        });
    }

    Result<> takeAnswer()
    {
        if (m_input.exhausted()) {
            m_shared.finish();
            m_narrator.say("left_open", "The case stays open. The same command goes on from this step.");
            m_finished = true;
        }
        if (m_input.empty())
            return {};
        const Step step = *record().pendingStep();
        if (const auto taken = takeCorrection(); !taken || *taken)
            return taken.map([](bool) {});
        const std::string line =
            step.kind == StepKind::Enter && !m_options.json ? m_input.takePaste() : m_input.take();
        if (takeText(step, line))
            return {};
        if (m_options.json)
            return trimmed(line).empty() ? Result<>()
                                         : parseReply(line).map([&](Reply reply) { obey(step, reply); });
        if (const auto reply = replyOfPerson(line, step.kind))
            obey(step, *reply);
        else
            m_narrator.promptAgain();
        return {};
    }

    /// True where the next line was a correction. One that can't be made changes nothing.
    Result<bool> takeCorrection()
    {
        const auto correction = correctionIn(m_input.front(), m_options.json);
        const bool help = !m_options.json && lowerCase(trimmed(m_input.front())) == "help";
        if (!correction && m_options.json)
            return failure(correction.error());
        if (correction && !*correction && !help)
            return false;
        m_input.take();
        m_stopCounts = false;
        if (help)
            m_narrator.sayLines(correctionsHelp());
        else if (const auto made = correction.and_then([this](const auto& each) { return make(*each); });
                 !made)
            m_narrator.say("refused", made.error().text());
        m_narrator.askAgain();
        return true;
    }

    Result<> make(const Correction& correction)
    {
        const auto steps = record().steps.size();
        const int corrections = record().corrections;
        auto made = m_session.correct(correction);
        // The practice rack has no hands but these.
        if (m_start.practice && record().steps.size() > steps) {
            m_start.practice->perform(record().steps.back().step);
        } else if (m_start.practice && record().corrections > corrections) {
            m_start.practice = PracticeSetup::resume(record()).value_or(*m_start.practice);
            m_session.connect(m_start.practice->rack());
        }
        return made;
    }

    /// True where the line is the text that the step asks for, or a person's request to blink.
    bool takeText(const Step& step, const std::string& line)
    {
        if (!m_options.json && trimmed(line) == "blink") {
            m_session.blink();
            return true;
        }
        if (step.kind != StepKind::Enter || trimmed(line).empty())
            return false;
        const auto reply = m_options.json ? parseReply(line).value_or(Reply::Done)
                                          : replyOfPerson(line, step.kind).value_or(Reply::Done);
        // A bare "done" enters nothing, which skips the step.
        if (reply == Reply::Done && (!m_options.json || enteredText(line) || parseReply(line)))
            m_session.enter(m_options.json ? enteredText(line).value_or("") : line);
        return record().steps.at(static_cast<std::size_t>(step.number) - 1).answer.has_value();
    }

    void obey(const Step& step, Reply reply)
    {
        m_stopCounts = false;
        if (reply == Reply::Stop)
            return m_session.stop();
        if (reply == Reply::Done && m_start.practice)
            m_start.practice->perform(step);
        m_session.answer(reply == Reply::Done);
    }

    /// A stop or a correction that is sent during a soak acts at once. One that was queued ahead answers the
    /// next step.
    Result<> takeUnaskedLine()
    {
        if (m_input.empty()) {
            m_stopCounts = true;
            return {};
        }
        if (const auto taken = m_stopCounts ? takeCorrection() : false; !taken || *taken)
            return taken.map([](bool) {});
        const auto reply = m_options.json ? parseReply(m_input.front()).value_or(Reply::Done)
                                          : replyOfPerson(m_input.front(), StepKind::Confirm);
        // A person's stray Enter must not answer a step that they haven't seen.
        if (m_stopCounts && (reply == Reply::Stop || InputLines::fromTerminal()))
            m_input.take();
        if (m_stopCounts && reply == Reply::Stop)
            m_session.stop();
        return {};
    }

    void finish()
    {
        if (m_acceptance > Seconds(0))
            return m_session.startAcceptance(std::exchange(m_acceptance, {}));
        m_shared.finish();
        if (m_start.practice)
            m_narrator.say("revealed", "The practice rack's secret: " + m_start.practice->scenario().truth);
        m_narrator.tellVerdict();
        m_finished = true;
    }

    void letTimePass()
    {
        // The practice rack does a second a tick, with no pause for a script; it stands still for an answer.
        const bool asking = m_session.stage() == Stage::Asking;
        if (m_start.practice && !asking)
            m_start.practice->rack()->advance(Seconds(1));
        const bool hurry = m_start.practice && !InputLines::fromTerminal() && !(asking && m_input.empty());
        m_input.collect(hurry ? Milliseconds(0) : tickInterval);
    }

    const DiagnoseOptions& m_options;
    CaseSession m_session;
    Narrator m_narrator;
    SharedCase m_shared;
    InputLines m_input;
    CaseStart m_start;
    Seconds m_acceptance;
    bool m_reopens;
    bool m_portChosen = false;
    bool m_stopCounts = false;
    bool m_finished = false;
};

} // namespace

Result<> diagnose(const DiagnoseOptions& options)
{
    if (options.target.host.empty() && options.scenario.empty())
        return badInput("No link to diagnose was named.",
                        "Give a HOST, or --demo bad-cable for the practice rack.");
    auto offer = offerIn(options);
    if (!offer)
        return failure(offer.error());
    auto site = siteRecordsFor(options);
    if (!site)
        return failure(site.error());
    site->board = std::make_shared<ClaimBoard>();
    for (const auto& folder : options.historyFolders)
        site->board->lookIn(folder);
    site->board->lookIn(usualCaseFolder());
    auto file = CaseFile::open(options.caseFile);
    if (!file && !canWrite(options.caseFile) && readCase(options.caseFile))
        return failure(file.error().cause, "Read it with show, or go on with a copy of it.");
    if (!file)
        return failure(file.error());
    return TerminalCase(std::move(*file), options, std::move(*site), std::move(*offer)).run();
}

} // namespace lt::cli
