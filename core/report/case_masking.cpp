#include "report/case_masking.h"

#include "base/text.h"
#include "casefile/event_codec.h"
#include "formats/mending.h"
#include "link/part_query.h"
#include "report/node_facts.h"
#include "report/paperwork.h"
#include "safety/node_use.h"

#include <algorithm>

namespace lt {
namespace {

using Kind = Masker::Kind;

bool isAmong(std::string_view word, const auto& words)
{
    return std::ranges::count(words, word) > 0;
}

bool endsWithAny(std::string_view key, const auto& endings)
{
    return std::ranges::any_of(endings, [key](std::string_view ending) { return key.ends_with(ending); });
}

/// Calls `visit(holder, key, value)` for each piece of text that isn't the program's own identifier.
void forEachText(json::Value& holder, const std::string& outerKey, const auto& visit)
{
    for (const auto& item : holder.items()) {
        const std::string& key = holder.is_object() ? item.key() : outerKey;
        const bool identifier =
            outerKey != "values" && isAmong(key, names("event", "id", "scenario", "jpeg"));
        if (item.value().is_structured())
            forEachText(item.value(), key, visit);
        else if (item.value().is_string() && !identifier)
            visit(holder, key, item.value());
    }
}

Masker::Leave leaveIn(std::string_view key)
{
    if (endsWithAny(key, names("firmware", "revision", "version", "library")))
        return Masker::Leave::Versions;
    return endsWithAny(key, names("contact", "ship_to", "company", "technician")) ? Masker::Leave::Contacts
                                                                                  : Masker::Leave::Nothing;
}

void learnNamedNodes(Masker& masker, json::Value& line)
{
    forEachText(line, "", [&](const json::Value& holder, const std::string& key, const json::Value& value) {
        if (!isAmong(key, names("host", "peer", "node", "neighbour", "switch")))
            return;
        const auto flag = [&](const char* name) {
            return holder.is_object() && holder.value(name, json::Value()) == true;
        };
        const bool switchsNeighbour =
            key == "neighbour" && holder.contains("number") && !holder.contains("instruction");
        const bool isSwitch = key == "switch" || flag("switch") || (switchsNeighbour && !flag("host"));
        masker.learn(value.get<std::string>(), isSwitch ? Kind::Switch : Kind::Host);
    });
}

void learnFromOutput(Masker& masker, std::string_view text)
{
    const formats::Output output = formats::parse(text);
    for (const formats::PortReport& port : output.ports)
        for (const Endpoint& end : {port.endpoint, port.link.farEnd.value_or(Endpoint())})
            masker.learn(end.node, end.isSwitch ? Kind::Switch : Kind::Host);
    for (const formats::LinkEvent& event : output.events)
        masker.learn(event.node, Kind::Host);
}

void learnFromTools(Masker& masker, const CaseRecord& record)
{
    for (const auto& [at, tool] : record.tools) {
        if (tool.id == nodeUseToolId) {
            const NodeUse use = nodeUseIn(tool);
            masker.learn(use.slurmName, Kind::Host, record.opening.target.host);
            for (const auto* jobs : {&use.jobs, &use.peerJobs})
                for (const Job& job : *jobs)
                    masker.learnAccount(job.user);
            for (const std::string& mount : use.mounts)
                masker.learnMount(mount.substr(0, mount.rfind(" (")));
        }
        learnFromOutput(masker, tool.out);
    }
    // By phone, a tool's output is pasted as an answer.
    for (const StepRecord& step : record.steps)
        if (step.answer)
            learnFromOutput(masker, step.answer->value.text);
}

Masker maskerFor(std::vector<JournalLine>& lines, const CaseRecord& record)
{
    Masker masker;
    const std::string& host = record.opening.target.host;
    masker.learn(host, Kind::Host);
    masker.learn(nodeFact(record, part_query::nodeName), Kind::Host, host);
    for (JournalLine& line : lines)
        if (line.object.is_object())
            learnNamedNodes(masker, line.object);
    learnFromTools(masker, record);
    for (const MessageRecord& each : record.messages)
        masker.learnAccount(each.message.author);

    const std::string more = typedValue(record, maskAlsoKey);
    for (const std::string_view word : piecesOf(more, ",; \t\n\v\f\r"))
        masker.learn(word, Kind::Host);

    for (JournalLine& line : lines)
        if (line.object.is_object())
            forEachText(line.object, "", [&](const auto&, const std::string& key, const json::Value& value) {
                // Our scripts name only hosts that are known by now, and much that looks like one.
                if (leaveIn(key) == Masker::Leave::Nothing && key != "command")
                    masker.learnFrom(value.get_ref<const std::string&>());
            });
    return masker;
}

/// Leaves our own headings, by which the parts' serial numbers are found again.
std::string maskedOutput(Masker& masker, std::string_view output)
{
    constexpr auto headings = names(part_query::nodeHeading, part_query::adapterHeading,
                                    part_query::endHeading[End::Near], part_query::endHeading[End::Far]);
    std::string masked;
    while (!output.empty()) {
        const auto line = output.substr(0, std::min(output.find('\n'), output.size() - 1) + 1);
        masked += isAmong(trimmed(line), headings) ? std::string(line) : masker.masked(line);
        output.remove_prefix(line.size());
    }
    return masked;
}

void maskLine(Masker& masker, json::Value& line)
{
    forEachText(line, "", [&](const auto&, const std::string& key, json::Value& value) {
        const auto plain = value.get<std::string>();
        value = key == "out" ? maskedOutput(masker, plain) : masker.masked(plain, leaveIn(key));
        // A host may be called "switch" or "active", which are also words of the format.
        const bool couldBeOurs = plain.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
        if (couldBeOurs && value != plain && !decodeEvent(json::dump(line)))
            value = plain;
    });
}

} // namespace

std::vector<Alias> maskLines(std::vector<JournalLine>& lines, const CaseRecord& record)
{
    // The window saves as one types, and half a name would not be recognised: only the last values go.
    std::erase_if(lines, [](const JournalLine& line) { return line.is(event::PaperworkSet::tag); });
    event::PaperworkSet paperwork{record.paperwork};
    paperwork.values.erase(std::string(maskAlsoKey));
    lines.push_back({"", json::parse(encodeEvent({record.lastAt, paperwork}))});

    lines.front().object["masked"] = true;
    lines.front().object["target"].erase("ssh_config");
    for (JournalLine& line : lines) {
        if (line.is(event::Photo::tag))
            line.object["caption"] = record.photos.at(line.object["number"]).value.caption;
        // Mail encodes pasted text, and can break a name in two.
        if (line.is(event::ToolRan::tag) && !line.object.contains("status") && line.object.contains("out"))
            line.object["out"] = formats::decoded(line.object["out"].get<std::string>());
    }

    Masker masker = maskerFor(lines, record);
    for (JournalLine& line : lines)
        if (line.object.is_object())
            maskLine(masker, line.object);
    for (const auto& [key, value] : paperwork.values) {
        json::Value& values = lines.back().object["values"];
        if (const std::string alias = isKnownField(record, key) ? key : masker.masked(key); alias != key) {
            values[alias] = json::Value(values[key]);
            values.erase(key);
        }
    }
    for (JournalLine& line : lines)
        if (line.object.is_object())
            line.text = json::dump(line.object);
    return masker.aliases();
}

} // namespace lt
