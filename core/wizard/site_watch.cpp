#include "wizard/site_watch.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "wizard/stock.h"

#include <fmt/format.h>

#include <algorithm>

namespace lt {

void SiteWatch::advance(Recorder& recorder)
{
    const CaseRecord& record = recorder.record();
    if (m_site.inventory && !std::exchange(m_located, true))
        locate(recorder);
    const auto& history = m_site.history;
    const bool reread = history && history->revision() != m_revision;
    if (reread) {
        m_revision = history->revision();
        m_blacklist = {history->condemned(), record};
        noteOpenCases(recorder);
    }
    const auto progress = record.steps.size() + record.inspections.size() + record.trials.size();
    if (std::exchange(m_progress, progress) != progress || reread)
        flag(recorder);
}

std::optional<std::vector<Instant>> SiteWatch::handlingsOf(const LinkDescription& link) const
{
    if (m_site.history && !m_site.history->complete())
        return std::nullopt;
    std::vector ends{link.nearEnd};
    if (link.link.farEnd)
        ends.push_back(*link.link.farEnd);
    std::vector<Instant> times;
    if (!m_site.history)
        return times;
    for (const records::Cases cases = m_site.history->cases(); const records::CaseSummary& other : *cases)
        if (records::isOnLink(other, ends))
            times.insert(times.end(), other.handledAt.begin(), other.handledAt.end());
    return times;
}

void SiteWatch::locate(Recorder& recorder) const
{
    const CaseRecord& record = recorder.record();
    if (record.places.ends != PerEnd<Place>{})
        return;
    // By phone, the far end is what the technician said it is.
    LinkDescription link = *record.original;
    const Places& stated = record.places;
    if (!link.link.farEnd && !stated.portLabel.empty())
        link.link.farEnd = Endpoint{.node = stated.switchName, .isSwitch = true, .label = stated.portLabel};
    auto [places, doubt] = m_site.inventory->locate(record.opening.target.host, link);
    for (const auto field : {&Places::switchName, &Places::portLabel})
        if (!(stated.*field).empty())
            places.*field = stated.*field;
    if (places != stated) {
        recorder.add(event::Located{std::move(places)});
        if (const auto& warnings = m_site.inventory->warnings; !warnings.empty())
            recorder.add(event::Noticed{{"inventory-flawed", Severity::Note, warnings.front()}});
    }
    const auto saysIt = [&doubt = doubt](const auto& finding) { return finding.value.text == doubt; };
    if (!doubt.empty() && std::ranges::none_of(record.findings, saysIt))
        recorder.add(event::Noticed{{"inventory-differs", Severity::Warning, doubt}});
}

void SiteWatch::noteOpenCases(Recorder& recorder)
{
    for (const records::Cases cases = m_site.history->cases(); const records::CaseSummary& other : *cases)
        if (!recorder.record().simulated() && records::isOpenOnSameLink(other, recorder.record()) &&
            m_openCasesTold.insert(other.path).second)
            recorder.add(event::Noticed{
                {"other-case-open", Severity::Warning,
                 i18n("Case %1 is open on this link too, in %2. Go on with only one of the two: each would "
                      "take the other's steps for faults.",
                      other.id, other.path.filename().string())}});
}

void SiteWatch::flag(Recorder& recorder) const
{
    const CaseRecord& record = recorder.record();
    const auto add = [&](const records::Condemned* bad, std::optional<int> port, const std::string& what) {
        if (!bad)
            return;
        const event::Flagged flagged{bad->part, port || !bad->serial.empty() ? bad->serial : bad->guid, port,
                                     bad->caseId, bad->at};
        if (std::count(record.flagged.begin(), record.flagged.end(), flagged) > 0)
            return;
        recorder.add(flagged);
        recorder.add(event::Noticed{{"condemned-before", Severity::Warning,
                                     // TRANSLATORS: %2 is "case K7-042 found it faulty on 2031-03-04".
                                     i18n("Beware of %1: %2.", what, condemnationText(*bad))}});
    };
    for (const Part part : valuesOf<Part>()) {
        const Unit unit{part, record.fitted[part]};
        add(condemnationOf(m_blacklist, record, unit),
            part == Part::SwitchPort ? portFor(record, unit.number) : std::nullopt, unitText(record, unit));
    }
    for (const int port : stockOf(record).freePorts)
        add(m_blacklist.byPort(record, port), port,
            i18nc("a switch and its port, as in leaf1 port 5", "%1 %2", endText(record, End::Far),
                  farPortText(record, port)));
}

const records::Condemned* condemnationOf(const records::Blacklist& blacklist, const CaseRecord& record,
                                         Unit unit)
{
    if (const auto* adapter = blacklist.adapterByGuid(guidOf(record, unit)))
        return adapter;
    if (unit.part != Part::SwitchPort || !isSwitchPort(record, unit.part))
        return blacklist.bySerial(records::serialOf(record, unit));
    // Until the link has shown its own port, portFor takes that for a free one.
    const bool known = !unit.original() || record.portOfUnit.contains(0);
    return blacklist.byPort(record, known ? portFor(record, unit.number) : std::nullopt,
                            portLabelOfUnit(record, unit.number));
}

std::string condemnationText(const records::Condemned& condemned)
{
    return i18n("case %1 found it faulty on %2", condemned.caseId, utcText(condemned.at, "%Y-%m-%d"));
}

std::string cautionAbout(const records::Blacklist& blacklist, const CaseRecord& record, Unit unit)
{
    if (unit.original())
        return {};
    if (const auto* bad = condemnationOf(blacklist, record, unit))
        return i18n("Beware: %1.", condemnationText(*bad));
    // A spare's serial number can't be read before it is fitted, but its label can.
    constexpr std::size_t mostNamed = 3;
    constexpr std::chrono::days stillAround{60};
    std::vector<std::string> serials;
    for (const records::Condemned& bad : blacklist.latest(unit.part, mostNamed))
        if (record.lastAt - bad.at < stillAround)
            serials.push_back(
                i18nc("a serial number, and a case's id", "%1 (case %2)", bad.serial, bad.caseId));
    return serials.empty() ? "" : i18n("Don't take %1, found faulty before.", choiceText(serials));
}

std::string whereText(const CaseRecord& record, const Step& step)
{
    if (!step.physical())
        return {};
    const Part part = step.unit ? step.unit->part : Part::Cable;
    const Places& places = record.places;
    std::vector<std::string> pieces;
    const auto add = [&](End end) {
        if (const std::string place = placeText(places.ends[end]); !place.empty())
            pieces.push_back(i18n("%1 is in %2", endText(record, end), place));
    };
    if (part != Part::SwitchPort && part != Part::SwitchModule)
        add(End::Near);
    if (part != Part::Nic && part != Part::HostModule)
        add(End::Far);
    if (part != Part::Nic && part != Part::HostModule && !places.portLabel.empty() &&
        record.fitted[Part::SwitchPort] == 0)
        pieces.push_back(i18n("the original port is labelled %1", places.portLabel));
    if (!places.cableLabel.empty() && (record.fitted[Part::Cable] == 0 || step.unit == Unit{Part::Cable}))
        pieces.push_back(
            i18n("the original %1 is labelled %2", partNoun(record, Part::Cable), places.cableLabel));
    return pieces.empty() ? "" : i18n("Where: %1.", fmt::to_string(fmt::join(pieces, "; ")));
}

} // namespace lt
