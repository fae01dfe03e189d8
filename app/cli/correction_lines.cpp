#include "cli/correction_lines.h"

#include "base/json.h"
#include "base/numbers.h"
#include "base/text.h"
#include "link/json_fields.h"

#include <fmt/core.h>

#include <sstream>

namespace lt::cli {
namespace {

void addPart(Work& work, const json::Value& object)
{
    json::expect(object.is_object(), "an object for each part");
    if (object.contains("port"))
        json::Reader{object}("port", work.port);
    else
        work.units.push_back(json::decoded<Unit>(object));
}

Work workIn(const json::Value& object, const char* key)
{
    Work work{json::decoded<Work::Kind>(object[key])};
    if (work.kind != Work::Kind::Fit)
        return work;
    addPart(work, object);
    for (const json::Value& each : object.value("also", json::Value::array()))
        addPart(work, each);
    constexpr int highestPort = 4096;
    json::expect(work.port.value_or(0) >= 0 && work.port.value_or(0) <= highestPort, "the number of a port");
    return work;
}

std::optional<Correction> correctionOf(const json::Value& object)
{
    using namespace correction;
    if (object.contains("correct")) {
        json::expect(object.contains("did"), "\"did\"");
        return Amend{json::decoded<int>(object["correct"]), workIn(object, "did")};
    }
    if (object.contains("did"))
        return Did{workIn(object, "did")};
    if (object.contains("undo") && json::decoded<bool>(object["undo"]))
        return Undo{};
    if (object.contains("why") && object.contains("done") && !json::decoded<bool>(object["done"]))
        return Cannot{json::decoded<Hindrance>(object["why"])};
    if (object.contains("choose")) {
        const Work work = workIn(object, "choose");
        json::expect(work.kind == Work::Kind::Reseat || (work.units.size() == 1 && !work.port),
                     "a reseat, or one part and its unit");
        return OwnStep{{work.units.empty() ? std::nullopt : std::optional(work.units.front())}};
    }
    if (object.contains("soak_seconds"))
        return SoakMore{json::decoded<int>(object["soak_seconds"])};
    if (!object.contains("spares"))
        return std::nullopt;
    json::expect(object["spares"].is_object(), "an object as \"spares\"");
    Spares spares;
    for (const auto& [part, count] : object["spares"].items())
        spares.counts[json::decoded<Part>(json::Value(part))] = json::decoded<int>(count);
    return spares;
}

/// A person's words as the line that a script would send. Empty where they are no correction.
json::Value objectOf(std::string_view line)
{
    std::istringstream words(lowerCase(line));
    const auto word = [&] {
        std::string next;
        words >> next;
        return next == "adapter" ? "nic" : next;
    };
    const auto number = [&] {
        const auto value = numberWithin(word(), 0, mostSoakSeconds);
        json::expect(value.has_value(), "a number");
        return *value;
    };
    const auto work = [&](const char* key) {
        std::string what = word();
        if (what == "reseat" || what == "reboot" || what == "nothing")
            return json::Value{{key, what}};
        auto parts = json::Value::array();
        for (; !what.empty(); what = word())
            if (what != "and")
                parts.push_back(what == "port" ? json::Value{{"port", number()}}
                                               : json::Value{{"part", what}, {"unit", number()}});
        json::expect(!parts.empty(), "what was done");
        json::Value object = parts[0];
        parts.erase(0);
        object.update({{key, "fit"}, {"also", parts}});
        return object;
    };
    const std::string verb = word();
    if (verb == "did" || verb == "choose")
        return work(verb.c_str());
    if (verb == "correct") {
        const int step = number();
        json::Value object = work("did");
        object["correct"] = step;
        return object;
    }
    if (verb == "spares") {
        const std::string part = word();
        return {{"spares", {{part == "port" ? "switch_port" : part, number()}}}};
    }
    if (verb == "soak")
        return {{"soak_seconds", 60 * number()}};
    if (const std::string why = verb == "skip" ? word() : ""; !why.empty())
        return {{"done", false}, {"why", why}};
    return verb == "undo" ? json::Value{{"undo", true}} : json::Value::object();
}

} // namespace

Result<std::optional<Correction>> correctionIn(std::string_view line, bool json)
{
    // What is no JSON at all is for the reader of answers to refuse.
    if (json && !json::Value::accept(line))
        return std::nullopt;
    try {
        const json::Value object = json ? json::parse(line) : objectOf(line);
        return object.is_object() ? correctionOf(object) : std::nullopt;
    } catch (const json::Error& error) {
        return badInput(fmt::format("Can't use the line '{}': {}.", line.substr(0, 80), error.what()),
                        json ? R"(Send one like {"did":"fit","part":"cable","unit":1}.)"
                             : "Type help for examples.");
    }
}

std::string correctionsHelp()
{
    return R"(  did cable 2        I did this instead. Also: did reseat, did port 7, did reboot, did cable 2 and port 7
  undo               The last step with the hands didn't happen.
  correct 3 reseat   Step 3 really was this. Also: correct 3 nothing, correct 3 cable 2
  skip no_reach      I can't, and why. Also: no_spare, not_allowed, later
  choose cable 0     I want to do this next. Unit 0 is the original. Also: choose reseat, choose switch_port 1
  spares cable 3     I have this many in all. Also: port, adapter
  soak 5             Soak 5 minutes longer. soak 0 skips the rest.
  note TEXT          Add a note.)";
}

} // namespace lt::cli
