#include "base/text.h"
#include "cli/commands.h"
#include "cli/json_lines.h"
#include "cli/terminal.h"
#include "diagnosis/investigation.h"

namespace lt::cli {
namespace {

std::optional<std::string> nextLine(InputLines& input)
{
    for (input.collect({}); !input.exhausted(); input.collect({}))
        if (auto line = input.take(); !trimmed(line).empty())
            return line;
    return std::nullopt;
}

class AdviceCase {
public:
    explicit AdviceCase(const Opening& opening) : m_investigation(premisesOf(opening)), m_swaps(opening.swaps)
    {
    }

    /// Up to the verdict or the end of input.
    Result<> run(InputLines& input)
    {
        for (;;) {
            const Advice advice = m_stopped ? m_investigation.conclusionSoFar() : m_investigation.advise();
            if (const auto* conclusion = std::get_if<Conclusion>(&advice))
                return printLine(verdictLine({*conclusion}));

            const auto* action = std::get_if<Action>(&advice);
            const auto* leave = std::get_if<Leave>(&advice);
            // A total hides how many of its seconds had errors, so ask for less at a time while they come.
            const int seconds = action || leave       ? 0
                                : m_lastWasErrorTotal ? 1
                                                      : std::get<Soak>(advice).seconds;
            auto asked = printLine(action  ? stepLine({.kind = action->fit ? StepKind::Fit : StepKind::Reseat,
                                                       .unit = action->fit})
                                   : leave ? stepLine({.kind = StepKind::Leave, .hours = leave->hours})
                                           : observeLine(seconds));
            const auto line = asked ? nextLine(input) : std::nullopt;
            if (!line)
                return asked;
            if (auto taken = action  ? takeReply(*action, *line)
                             : leave ? takeWatched(*leave, *line)
                                     : takeObserved(seconds, *line);
                !taken)
                return taken;
        }
    }

private:
    static Premises premisesOf(const Opening& opening)
    {
        Premises premises{.kit = opening.kit,
                          .settings = opening.settings,
                          .history = opening.history,
                          .marginLimit =
                              opening.settings.limits.marginFor(Fabric::InfiniBand, lowerCase(opening.fec)),
                          .canLeave = opening.canLeave};
        premises.healthyErrorsPerHour =
            opening.settings.healthyErrorsPerHour.value_or(premises.healthyErrorsPerHour);
        return premises;
    }

    Result<> takeReply(const Action& action, std::string_view line)
    {
        return parseReply(line).map([&](Reply reply) {
            m_stopped = reply == Reply::Stop;
            if (reply == Reply::Done)
                m_investigation.handled(action, m_swaps);
            else
                m_investigation.ruleOut(action);
        });
    }

    Result<> takeWatched(Leave leave, std::string_view line)
    {
        return parseWatched(line).map([&](Watched watched) {
            m_stopped = watched.reply == Reply::Stop;
            if (watched.reply == Reply::Done && watched.drops)
                m_investigation.observeWatch({static_cast<double>(leave.hours), *watched.drops});
            else
                m_investigation.ruleOutLeaving();
        });
    }

    Result<> takeObserved(int seconds, std::string_view line)
    {
        return parseObserved(line, seconds).map([&](Observed observed) {
            m_stopped = observed.stop;
            m_lastWasErrorTotal = observed.total.value_or(0) > 0;
            for (const End end : valuesOf<End>())
                m_investigation.observeMargin(end, observed.margin[end]);
            if (observed.total)
                return m_investigation.observeTotal(seconds, *observed.total);
            observed.bySecond.resize(static_cast<std::size_t>(seconds));
            for (const auto& errors : observed.bySecond)
                m_investigation.observe(!errors       ? Evidence::Unknown
                                        : *errors > 0 ? Evidence::Errored
                                                      : Evidence::Quiet);
        });
    }

    Investigation m_investigation;
    Basis m_swaps;
    bool m_stopped = false;
    bool m_lastWasErrorTotal = false;
};

} // namespace

Result<> advise()
{
    InputLines input;
    while (const auto line = nextLine(input)) {
        auto finished = parseOpening(*line).and_then(
            [&](const Opening& opening) { return AdviceCase(opening).run(input); });
        if (!finished)
            return finished;
    }
    return {};
}

} // namespace lt::cli
