#include "cli/json_lines.h"

#include "base/json.h"
#include "casefile/json_fields.h"

#include <algorithm>
#include <fmt/core.h>

namespace lt::cli {
namespace {

/// Runs `read` on the line's object; what it throws becomes an error that shows a right line.
template <class Read>
auto parseLine(std::string_view line, std::string_view example, const Read& read)
    -> Result<decltype(read(json::Value()))>
{
    try {
        const json::Value object = json::parse(line);
        json::expect(object.is_object(), "an object");
        return read(object);
    } catch (const json::Error& error) {
        return badInput(fmt::format("Can't use the line '{}': {}.", line.substr(0, 80), error.what()),
                        fmt::format("Send one like {}.", example));
    }
}

/// One end of an answer to `observe`.
FecCounts fecCountsOf(const json::Value& end)
{
    json::expect(end.is_object(), "an object for each end");
    FecCounts counts;
    std::vector<double> histogram;
    json::Reader read{end};
    read("bits", counts.bits);
    read("corrected_bits", counts.correctedBits);
    read("fec_histogram", histogram);
    const auto isCount = [](double value) { return value >= 0 && value < 1e24; };
    json::expect(isCount(counts.bits) && isCount(counts.correctedBits) &&
                     std::ranges::all_of(histogram, isCount),
                 "counts from 0 up");
    for (std::size_t bin = 0; bin < histogram.size(); ++bin)
        counts.histogram[std::min(bin, counts.histogram.size() - 1)] += histogram[bin];
    return counts;
}

void readHiddenFaultKeys(const json::Value& object, Opening& opening)
{
    json::Reader{object}.defaulted("can_leave", opening.canLeave);
    if (object.contains("link") && !object["link"].is_null()) {
        json::expect(object["link"].is_object(), "an object as \"link\"");
        json::Reader{object["link"]}.defaulted("fec", opening.fec);
    }
    if (!object.contains("history") || object["history"].is_null())
        return;
    json::expect(object["history"].is_object(), "an object as \"history\"");
    DropCount& history = opening.history.emplace();
    json::Reader read{object["history"]};
    read("hours", history.hours);
    read("link_downs", history.drops);
    json::expect(history.hours >= 0 && history.hours <= mostReportedHours, "a history of up to ten years");
    if (history == DropCount())
        opening.history.reset();
}

bool asksToStop(const json::Value& object)
{
    bool stop = false;
    json::Reader{object}.defaulted("stop", stop);
    return stop;
}

} // namespace

std::string stepLine(const Step& step, const std::string& where)
{
    json::Value line{{"do", nameOf(step.kind)}};
    json::Writer write{line};
    if (Unit unit = step.unit.value_or(Unit{}); step.unit)
        fields(write, unit);
    write("port", step.port);
    write.defaulted("hours", step.hours);
    write.defaulted("id", step.id);
    write.defaulted("neighbour", step.neighbour);
    write.defaulted("step", step.number);
    write.defaulted("text", step.instruction);
    write.defaulted("reason", step.reason);
    write.defaulted("command", step.command);
    write.defaulted("where", where);
    write.defaulted("asked_by", step.askedBy);
    return json::dump(line);
}

std::string observeLine(int seconds)
{
    return fmt::format(R"({{"do":"observe","seconds":{}}})", seconds);
}

std::string verdictLine(const Verdict& verdict)
{
    json::Value line = json::encode(verdict.conclusion);
    json::Writer write{line};
    write.defaulted("text", verdict.headline);
    write("reasons", verdict.reasons);
    write("actions", verdict.actions);
    return json::dump(line);
}

std::string progressLine(std::string_view kind, const std::string& text, const std::string& id,
                         const std::string& command)
{
    json::Value line{{"progress", kind}};
    json::Writer{line}.defaulted("id", id);
    line["text"] = text;
    json::Writer{line}.defaulted("command", command);
    return json::dump(line);
}

Result<Reply> parseReply(std::string_view line)
{
    return parseLine(line, R"({"done":true}, {"done":false} or {"stop":true})",
                     [](const json::Value& object) {
                         if (asksToStop(object))
                             return Reply::Stop;
                         bool done = false;
                         json::Reader{object}("done", done);
                         return done ? Reply::Done : Reply::Cannot;
                     });
}

std::optional<std::string> enteredText(std::string_view line)
{
    const auto read = [](const json::Value& object) {
        std::optional<std::string> text;
        json::Reader{object}("text", text);
        return text;
    };
    return parseLine(line, {}, read).value_or(std::nullopt);
}

Result<Observed> parseObserved(std::string_view line, int seconds)
{
    return parseLine(line, R"({"errors":[0,3,0,0]}, with a count for each second, or {"errors":3})",
                     [seconds](const json::Value& object) {
                         Observed observed{asksToStop(object)};
                         if (observed.stop)
                             return observed;
                         json::expect(object.contains("errors"), "\"errors\"");
                         for (const End end : valuesOf<End>())
                             if (const std::string key(nameOf(end));
                                 object.contains(key) && !object[key].is_null())
                                 observed.margin[end] = fecCountsOf(object[key]);
                         if (!object["errors"].is_array()) {
                             json::Reader{object}("errors", observed.total);
                             return observed;
                         }
                         json::Reader{object}("errors", observed.bySecond);
                         if (std::ssize(observed.bySecond) != seconds)
                             throw json::Error(fmt::format("{} seconds were asked for and {} given", seconds,
                                                           observed.bySecond.size()));
                         return observed;
                     });
}

Result<Watched> parseWatched(std::string_view line)
{
    return parseLine(
        line, R"({"errors":2} for the link-downs, or {"done":false})", [](const json::Value& object) {
            bool done = true;
            json::Reader{object}.overridable("done", done);
            Watched watched{asksToStop(object) ? Reply::Stop : done ? Reply::Done : Reply::Cannot};
            json::expect(watched.reply != Reply::Done || object.contains("errors"), "\"errors\"");
            json::Reader{object}("errors", watched.drops);
            return watched;
        });
}

Result<Opening> parseOpening(std::string_view line)
{
    return parseLine(line, R"({"spares":{"cable":2,"switch_port":2,"nic":0}})",
                     [](const json::Value& object) {
                         json::expect(object.contains("spares"), "\"spares\"");
                         Opening opening{json::decoded<Kit>(object), json::decoded<Settings>(object)};
                         for (const auto& fault : {faultIn(opening.kit), faultIn(opening.settings)})
                             if (fault)
                                 throw json::Error(*fault);
                         readHiddenFaultKeys(object, opening);
                         json::Reader{object}.overridable("swaps", opening.swaps);
                         const auto& spares = opening.kit.spares;
                         opening.kit.optics = opening.kit.optics || spares[Part::HostModule] > 0 ||
                                              spares[Part::SwitchModule] > 0;
                         return opening;
                     });
}

} // namespace lt::cli
