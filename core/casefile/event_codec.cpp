#include "casefile/event_codec.h"

#include "casefile/json_fields.h"
#include "casefile/quick_json.h"

namespace lt::event {

void fields(auto& io, Opened& opened)
{
    io("format", opened.format);
    io("id", opened.id);
    io("version", opened.version);
    io("target", opened.target);
    io("kit", opened.kit);
    io("settings", opened.settings);
    io("practice", opened.practice);
    io.defaulted("by_phone", opened.byPhone);
    io.defaulted("masked", opened.masked);
}

void fields(auto& io, LinkDescribed& described)
{
    fields(io, described.description);
}

void fields(auto& io, LinkChanged& changed)
{
    fields(io, changed.link);
}

void fields(auto& io, CountersChanged& changed)
{
    io("end", changed.end);
    io("readings", changed.readings);
}

void fields(auto& io, Covered& covered)
{
    fields(io, covered.interval);
}

void fields(auto& io, LatencyMeasured& measured)
{
    fields(io, measured.latency);
}

void fields(auto& io, DataChecked& checked)
{
    fields(io, checked.check);
}

void fields(auto& io, ToolRan& ran)
{
    io("id", ran.id);
    io("command", ran.command);
    io("status", ran.status);
    io.defaulted("out", ran.out);
    io.defaulted("err", ran.err);
    io.defaulted("failure", ran.failure);
    io("parts", ran.parts);
    io("use", ran.use);
}

void fields(auto& io, OtherLinkChanged& changed)
{
    io("port", changed.port);
    io.defaulted("neighbour", changed.neighbour);
    io("up", changed.up);
}

void fields(auto& io, Asked& asked)
{
    fields(io, asked.step);
}

void fields(auto& io, Answered& answered)
{
    io("done", answered.done);
    io("basis", answered.basis);
    io.defaulted("text", answered.text);
    io("why", answered.why);
}

void fields(auto& io, FarCountStated& stated)
{
    io("total", stated.total);
}

void fields(auto& io, PeerChanged& changed)
{
    io("peer", changed.peer);
}

void fields(auto& io, KitChanged& changed)
{
    fields(io, changed.kit);
}

void fields(auto& io, Corrected& corrected)
{
    io("setup", corrected.setup);
    io("port", corrected.port);
}

void fields(auto& io, Amended& amended)
{
    io("step", amended.step);
    io("really", amended.really);
}

void fields(auto& io, Did& did)
{
    fields(io, did.step);
    io("from", did.from);
}

void fields(auto& io, SparesChanged& changed)
{
    io("spares", changed.spares);
}

void fields(auto& /*io*/, Reopened& /*reopened*/) {}

void fields(auto& io, SoakWished& wished)
{
    io.defaulted("least_seconds", wished.wish.leastSeconds);
    io.defaulted("skipped", wished.wish.skipped);
}

void fields(auto& io, TrialStarted& started)
{
    io("name", started.name);
    io("from", started.from);
    io("setup", started.setup);
    io("basis", started.basis);
    io("link", started.link);
    io.defaulted("acceptance", started.acceptance);
    io.defaulted("watch", started.watch);
}

void fields(auto& io, TrialEnded& ended)
{
    io("outcome", ended.outcome);
    io.defaulted("note", ended.note);
    io("set_aside", ended.setAside);
}

void fields(auto& io, DropsCounted& counted)
{
    io("accounts", counted.accounts);
}

void fields(auto& io, WatchRead& read)
{
    io("counters", read.counters);
    io("away", read.away);
}

void fields(auto& io, WatchPlanned& planned)
{
    io("until", planned.until);
}

void fields(auto& io, Noticed& noticed)
{
    fields(io, noticed.finding);
}

void fields(auto& io, Concluded& concluded)
{
    fields(io, concluded.verdict);
}

void fields(auto& io, TemplateChosen& event)
{
    io("part", event.part);
    fields(io, event.chosen);
}

void fields(auto& io, Photo& photo)
{
    io("number", photo.number);
    io.defaulted("caption", photo.caption);
    io.defaulted("jpeg", photo.jpegBase64);
    io.defaulted("removed", photo.removed);
}

void fields(auto& io, PaperworkSet& set)
{
    io("values", set.values);
}

void fields(auto& io, ReadingStated& stated)
{
    io("end", stated.reading.end);
    io("taken_at", stated.reading.at);
    io("readings", stated.reading.readings);
    io.defaulted("link", stated.link);
}

void fields(auto& io, MessageReceived& received)
{
    fields(io, received.message);
}

void fields(auto& io, RequestAnswered& answered)
{
    io("id", answered.id);
    io("accepted", answered.accepted);
}

void fields(auto& io, Located& located)
{
    fields(io, located.places);
}

void fields(auto& io, Flagged& flagged)
{
    io("part", flagged.part);
    io.defaulted("serial", flagged.serial);
    io("port", flagged.port);
    io("case", flagged.caseId);
    io("condemned_at", flagged.condemnedAt);
}

void fields(auto& io, Shared& shared)
{
    io("taken_ports", shared.takenPorts);
    io("lent_ports", shared.lentPorts);
    io.defaulted("spares", shared.spares);
}

void fields(auto& /*io*/, Withdrawn& /*withdrawn*/) {}

} // namespace lt::event

namespace lt {
namespace {

std::optional<std::string> faultInLimitsOf(const Event& event)
{
    if (const auto* measured = std::get_if<event::LatencyMeasured>(&event.what))
        return faultIn(measured->latency);
    const auto* covered = std::get_if<event::Covered>(&event.what);
    const auto* read = std::get_if<event::WatchRead>(&event.what);
    if (const Interval* interval = covered              ? &covered->interval
                                   : read && read->away ? &read->away->interval
                                                        : nullptr;
        interval && (interval->length < Seconds(1) || interval->length > longestInterval))
        return "expected a length from a second to a year";
    if (const auto* asked = std::get_if<event::Asked>(&event.what);
        asked && (asked->step.hours < 0 || std::chrono::hours(asked->step.hours) > longestInterval))
        return "expected a watch of up to a year";
    if (const auto* counted = std::get_if<event::DropsCounted>(&event.what))
        for (const DropAccount& account : counted->accounts)
            if (account.hours.value_or(0) < 0 || account.hours > mostReportedHours)
                return "expected a history of up to ten years";
    if (const auto* changed = std::get_if<event::KitChanged>(&event.what))
        return faultIn(changed->kit);
    if (const auto* changed = std::get_if<event::SparesChanged>(&event.what))
        return faultIn(Kit{changed->spares});
    const auto* opened = std::get_if<event::Opened>(&event.what);
    if (!opened)
        return std::nullopt;
    const auto fault = faultIn(opened->kit);
    return fault ? fault : faultIn(opened->settings);
}

} // namespace

std::string encodeEvent(const Event& event)
{
    auto line = json::Value::object();
    json::encodeTagged(line, "event", event.what);
    line["at"] = json::encode(event.at);
    return json::dump(line);
}

Result<std::optional<Event>> decodeEvent(std::string_view line)
{
    try {
        constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
        simdjson::dom::parser parser;
        const auto object = json::QuickValue::parse(
            parser, line.substr(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
        json::expect(object.is_object(), "an object");
        json::ReaderOf<json::QuickValue> read{object};
        std::string tag;
        read("event", tag);
        // A later format may have changed anything, so its number is all that is read of it.
        if (tag == event::Opened::tag) {
            event::Opened opened;
            read("format", opened.format);
            if (opened.format > caseFormat)
                return Event{{}, opened};
        }
        Event event;
        if (!json::decodeTagged(object, "event", event.what))
            return std::nullopt;
        read("at", event.at);
        if (const auto fault = faultInLimitsOf(event))
            return badInput(*fault, "");
        return event;
    } catch (const json::Error& error) {
        return badInput(error.what(), "");
    }
}

} // namespace lt
