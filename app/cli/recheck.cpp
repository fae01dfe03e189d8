#include "base/json.h"
#include "base/text.h"
#include "casefile/watch_text.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "rack/node_rack.h"
#include "wizard/case_session.h"
#include "wizard/practice_setup.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <thread>

namespace lt::cli {
namespace {

constexpr std::size_t mostAtOnce = 8;
constexpr Seconds longestRecheck{120};

/// One case, from opening its file to how it stands. It asks nothing.
class Recheck {
public:
    Recheck(const std::filesystem::path& path, const RecheckOptions& options)
        : m_path(path), m_deadline(steadyNow() + longestRecheck)
    {
        // Opening for writing would create a file that is missing.
        const auto record = readCase(path);
        if (!record)
            m_problem = record.error();
        else if (!record->openWatch() || record->opening.byPhone)
            takeStanding(*record, !record->openWatch());
        else if (const auto started = start(options); !started)
            fail(*record, started.error());
    }

    bool running() const { return m_session != nullptr; }
    const std::optional<Problem>& problem() const { return m_problem; }

    void tick()
    {
        if (m_practice)
            m_practice->rack()->advance(Seconds(1));
        m_session->tick();
        const Stage stage = m_session->stage();
        if (stage == Stage::LoggingIn)
            m_session->answerLogin(std::nullopt);
        else if (stage == Stage::OnWatch || stage == Stage::Concluded)
            takeStanding(m_session->record(), true);
        else if (const auto& problem =
                     stage == Stage::Failed ? m_session->problem() : m_session->lostContact())
            fail(m_session->record(), *problem);
        else if (steadyNow() > m_deadline)
            fail(m_session->record(), {"The node gave no readings in time.", "Try again later."});
        if (!m_text.empty())
            m_session.reset();
    }

    json::Value asJson() const
    {
        json::Value object{{"file", m_path.string()}};
        json::Writer write{object};
        write.overridable("state", m_state);
        write.overridable("hours", m_hours);
        write.overridable("link_downs", m_drops);
        write.defaulted("at_least", m_atLeast);
        write.overridable("verdict", m_verdict);
        write("until", m_until ? std::optional(utcText(*m_until, "%Y-%m-%dT%H:%M:%SZ")) : std::nullopt);
        write.defaulted("text", m_text);
        write("error", m_problem ? std::optional(m_problem->text()) : std::nullopt);
        return object;
    }

    std::string asText() const
    {
        return m_text.empty() ? ""
                              : printable(fmt::format("{}: {}{}", m_path.string(),
                                                      m_problem ? "Not read. " : "", m_text));
    }

private:
    Result<> start(const RecheckOptions& options)
    {
        auto file = CaseFile::open(m_path);
        if (!file)
            return failure(file.error());
        auto session = std::make_unique<CaseSession>(std::move(*file), false);
        session->allowLeaving();
        session->setAttended(false);
        const event::Opened& opening = session->record().opening;
        if (opening.practice) {
            auto setup = PracticeSetup::resume(session->record());
            if (!setup)
                return failure(setup.error());
            session->connect(m_practice.emplace(std::move(*setup)).rack());
        } else {
            // A case may come from anyone, so only its own node is logged in to.
            session->connect(connectToNodes({.host = opening.target.host,
                                             .sshConfig = options.sshConfig,
                                             .useProbe = opening.settings.useProbe,
                                             .device = opening.target.device,
                                             .sudo = options.sudo}));
        }
        m_session = std::move(session);
        return {};
    }

    void takeStanding(const CaseRecord& record, bool isUpToDate)
    {
        const auto last = std::find_if(record.trials.rbegin(), record.trials.rend(),
                                       [](const Trial& each) { return each.start.watch; });
        m_state = record.state() == CaseState::Open ? CaseState::NeedsHands : record.state();
        m_text = record.verdict       ? "Finished. " + record.verdict->value.headline
                 : record.openWatch() ? watchStateText(record)
                                      : "The link is not on watch. Go on with diagnose.";
        if (record.verdict)
            m_verdict = record.verdict->value.conclusion.kind;
        if (last == record.trials.rend())
            return;
        const Watch& watch = last->watch;
        m_until = record.openWatch() ? watch.until : std::nullopt;
        const Instant readAt = isUpToDate ? watch.readAt : std::max(watch.readAt, steadyNow());
        m_hours =
            std::round(std::chrono::duration<double, std::ratio<36>>(readAt - last->start.from).count()) /
            100;
        m_atLeast = isUpToDate && !watch.isExact() && watch.drops() > 0;
        if (isUpToDate && (watch.isExact() || m_atLeast))
            m_drops = watch.drops();
        // Only a person can tell the drops of a case by phone.
        if (record.opening.byPhone && m_until && readAt >= *m_until) {
            m_state = CaseState::NeedsHands;
            m_text = "The watch is over. Go on with diagnose, which asks how often the link dropped.";
        }
    }

    void fail(const CaseRecord& record, const Problem& problem)
    {
        m_problem = problem;
        m_problem->badInput = false;
        takeStanding(record, false);
    }

    std::filesystem::path m_path;
    Instant m_deadline;
    std::optional<PracticeSetup> m_practice;
    std::unique_ptr<CaseSession> m_session;
    std::optional<Problem> m_problem;
    std::optional<CaseState> m_state;
    std::optional<double> m_hours;
    std::optional<std::uint64_t> m_drops;
    bool m_atLeast = false;
    std::optional<VerdictKind> m_verdict;
    std::optional<Instant> m_until;
    std::string m_text;
};

std::vector<Recheck> recheckAll(const RecheckOptions& options)
{
    std::vector<Recheck> cases;
    cases.reserve(options.files.size());
    for (;;) {
        auto running = static_cast<std::size_t>(std::ranges::count_if(cases, &Recheck::running));
        while (running < mostAtOnce && cases.size() < options.files.size())
            running += cases.emplace_back(options.files[cases.size()], options).running() ? 1 : 0;
        if (running == 0)
            return cases;
        std::this_thread::sleep_for(Milliseconds(20));
        for (Recheck& each : cases)
            if (each.running())
                each.tick();
    }
}

} // namespace

Result<> recheck(const RecheckOptions& options)
{
    const std::vector<Recheck> cases = recheckAll(options);
    auto list = json::Value::array();
    std::size_t failed = 0;
    bool badFile = false;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const Recheck& each = cases[index];
        list.push_back(each.asJson());
        if (const std::string line = each.asText(); !options.json && !line.empty())
            if (auto printed = printLine(line); !printed)
                return printed;
        if (each.problem()) {
            warn(options.files[index].string() + ": " + each.problem()->text());
            ++failed;
            badFile = badFile || each.problem()->badInput;
        }
    }
    if (auto printed = options.json ? printLine(json::dump({{"cases", std::move(list)}})) : Result<>();
        !printed)
        return printed;
    if (badFile)
        return badInput("Not every file could be used.", "Name only case files.");
    return failed < cases.size() ? Result<>()
                                 : failure("No link could be read.", "Each case stays as it was.");
}

} // namespace lt::cli
