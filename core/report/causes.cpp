#include "report/causes.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "casefile/trial_results.h"
#include "link/fec.h"

#include <algorithm>
#include <set>

namespace lt {
namespace {

using Checked = std::pair<CauseStatus, std::string>;

class CauseChecker {
public:
    explicit CauseChecker(const CaseRecord& record)
        : m_record(record), m_conclusion(record.verdict->value.conclusion)
    {
    }

    Checked ofPart(Part part) const
    {
        const auto inUse = [part](const Trial& trial) { return trial.start.setup[part] == 0; };
        const auto swapped = [&](const Trial& trial) { return !inUse(trial); };
        const std::string cleanWith = trialList(Outcome::Clean, inUse);
        const std::string cleanWithout = trialList(Outcome::Clean, swapped);
        const std::string faultyWithout = trialList(Outcome::Faulty, swapped);
        if (std::ranges::count(m_conclusion.byElimination, part) > 0 && named(part))
            return {CauseStatus::Found, i18n("By elimination: it was never swapped.")};
        if (named(part))
            return {CauseStatus::Found, cleanWithout.empty()
                                            ? i18n("The fault changed when it was swapped.")
                                            : i18n("The link was clean without it (%1).", cleanWithout)};
        if (!cleanWith.empty())
            return {unlessSuspected(m_conclusion.suspicion.parts[part]),
                    i18n("It was in use while the link was clean (%1).", cleanWith)};
        if (!faultyWithout.empty())
            return {unlessSuspected(m_conclusion.suspicion.parts[part]),
                    i18n("The fault stayed when it was swapped (%1). It was never seen in a clean link.",
                         faultyWithout)};
        if (!cleanWithout.empty())
            return {CauseStatus::Open, i18n("The link was clean only without it (%1).", cleanWithout)};
        return {CauseStatus::NotTested, i18n("It was never swapped, nor in use while the link was clean.")};
    }

    Checked ofContact() const
    {
        if (m_conclusion.kind == VerdictKind::Cleared)
            return {CauseStatus::Found, i18n("The fault ended once the link had been reseated.")};
        const std::string afterHandling = trialList(Outcome::Faulty, [this](const Trial& trial) {
            const auto first = m_record.steps.begin();
            return std::any_of(first, first + static_cast<std::ptrdiff_t>(trial.stepsBefore),
                               [](const StepRecord& each) { return each.step.physical() && each.done(); });
        });
        const auto any = [](const Trial&) { return true; };
        const CauseStatus status = unlessSuspected(m_conclusion.suspicion.contact);
        if (!afterHandling.empty())
            return {status, i18n("The fault outlasted unplugging and reseating (%1).", afterHandling)};
        if (const std::string clean = trialList(Outcome::Clean, any);
            !clean.empty() && trialList(Outcome::Faulty, any).empty())
            return {status, i18n("The link was clean as found (%1).", clean)};
        return {CauseStatus::NotTested, i18n("No trial showed the fault after the link had been reseated.")};
    }

    Checked ofCause(Cause cause) const
    {
        if (m_conclusion.cause == cause)
            return {CauseStatus::Found, i18n("The verdict's reasons give the evidence.")};
        switch (cause) {
        case Cause::Congestion:
            return ofCounters(Trouble::Congestion);
        case Cause::Configuration:
            return ofConfiguration();
        case Cause::Upstream:
            return ofCounters(Trouble::Upstream);
        case Cause::Host:
            return ofHost();
        case Cause::Software:
            break;
        }
        const auto& check = m_record.dataCheck;
        if (!check || check->result == DataCheck::Result::NotTested)
            return {CauseStatus::NotTested,
                    i18n("The MPI check did not run. Software can't raise physical counters.")};
        return {check->wrong() ? CauseStatus::Open : CauseStatus::RuledOut,
                check->wrong() ? i18n("The MPI check got wrong data.")
                               : i18n("The MPI check got the right data.")};
    }

private:
    bool named(Part part) const
    {
        return m_conclusion.kind == VerdictKind::Faulty && std::ranges::count(m_conclusion.parts, part) > 0;
    }

    /// The trials alone clear nothing that the verdict, as issued, still had doubts about.
    CauseStatus unlessSuspected(double chance) const
    {
        constexpr double negligible = 0.1;
        return m_conclusion.kind == VerdictKind::Inconclusive || chance >= negligible ? CauseStatus::Open
                                                                                      : CauseStatus::RuledOut;
    }

    std::string trialList(Outcome outcome, const auto& fits) const
    {
        return trialsText(m_record, outcome,
                          [&](const Trial& trial) { return !trial.start.acceptance && fits(trial); });
    }

    Checked ofCounters(Trouble trouble) const
    {
        const auto ofKind = [trouble](std::string_view name) {
            const CounterInfo* info = counterNamed(name);
            return info && info->trouble == trouble;
        };
        std::set<std::string> risen;
        std::vector<std::string> readAt;
        for (const End end : valuesOf<End>()) {
            bool watched = false;
            for (const Trial& trial : m_record.trials) {
                watched = watched || trial.ends[end].secondsRead > 0;
                for (const auto& [name, rise] : trial.ends[end].rises)
                    if (ofKind(name) && static_cast<double>(rise) >
                                            m_record.opening.settings.limits.perSecond(name) * trial.seconds)
                        risen.emplace(name);
            }
            if (watched && std::ranges::any_of(m_record.counters[end], [&](const auto& counter) {
                    return ofKind(counter.first) && counter.second.value && !counter.second.saturated();
                }))
                readAt.push_back(endText(m_record, end));
        }
        if (!risen.empty())
            return {CauseStatus::Open, i18n("%1 rose. That is no physical error, and counts against no part.",
                                            listText({risen.begin(), risen.end()}))};
        if (readAt.empty())
            return {CauseStatus::NotTested, i18n("No counter of this kind was read.")};
        return {CauseStatus::RuledOut,
                readAt.size() == 1
                    ? i18n("Its counters stayed within their limits at %1, the one end read.", readAt.front())
                    : i18n("Its counters stayed within their limits at %1.", listText(readAt))};
    }

    Checked ofConfiguration() const
    {
        if (const auto& link = m_record.original) {
            const auto& [here, there] = link->config.values;
            if (!link->rateLimitedAt.empty())
                return {CauseStatus::Open, i18n("%1 was set below the link's full rate.",
                                                endText(m_record, link->rateLimitedAt.front()))};
            if ((here.mtu && there.mtu && here.mtu != there.mtu) || fecSettingsClash(here.fec, there.fec))
                return {CauseStatus::Open, i18n("The two ends differ in MTU or error correction.")};
        }
        return ofCounters(Trouble::Configuration);
    }

    Checked ofHost() const
    {
        Checked host = ofCounters(Trouble::Host);
        const std::string clean = trialList(Outcome::Clean, [](const Trial&) { return true; });
        if (host.first != CauseStatus::Open && m_conclusion.kind == VerdictKind::Faulty && !clean.empty())
            return {CauseStatus::RuledOut, i18n("The link was clean on the same host (%1).", clean)};
        std::uint64_t stalls = 0;
        for (const auto& second : m_record.latency)
            stalls += second.value.attribution.stalls();
        if (stalls > 0)
            host.second += " " + i18np("Stalls on a node explain %1 slow round trip.",
                                       "Stalls on a node explain %1 slow round trips.", stalls);
        return host;
    }

    const CaseRecord& m_record;
    const Conclusion& m_conclusion;
};

} // namespace

std::string causeStatusText(CauseStatus status)
{
    return std::array{i18nc("a cause", "Found"), i18n("Not ruled out"), i18n("Ruled out"), i18n("Not tested")}
        .at(static_cast<std::size_t>(status));
}

std::vector<Part> partsFromNode(const CaseRecord& record)
{
    if (record.opening.kit.optics)
        return {Part::Nic, Part::HostModule, Part::Cable, Part::SwitchModule, Part::SwitchPort};
    return {Part::Nic, Part::Cable, Part::SwitchPort};
}

std::vector<CauseChecked> causesOf(const CaseRecord& record)
{
    if (!record.verdict)
        return {};
    const CauseChecker checker(record);
    std::vector<CauseChecked> causes;
    const auto add = [&](std::string_view id, std::string_view name, const Checked& checked) {
        causes.push_back({std::string(id), capitalised(std::string(name)), checked.first, checked.second});
    };
    for (const Part part : partsFromNode(record))
        add(nameOf(part), partNoun(record, part), checker.ofPart(part));
    add("contact", i18n("A dirty or loose contact"), checker.ofContact());
    const std::array causeNames{i18n("Congestion"), i18n("Configuration"), i18n("Damage on another link"),
                                i18n("The host or its PCIe slot"), i18n("Software")};
    for (const Cause cause : valuesOf<Cause>())
        add(nameOf(cause), causeNames.at(static_cast<std::size_t>(cause)), checker.ofCause(cause));
    std::ranges::stable_sort(causes, {}, &CauseChecked::status);
    return causes;
}

} // namespace lt
