#include "cli/helpdesk_lines.h"

#include "base/json.h"
#include "base/numbers.h"
#include "base/text.h"
#include "casefile/json_fields.h"

#include <fmt/core.h>

namespace lt::cli {
namespace {

/// Takes the first word off `line`.
std::string_view takeWord(std::string_view& line)
{
    line = trimmed(line);
    const auto word = line.substr(0, line.find(' '));
    line = trimmed(line.substr(word.size()));
    return word;
}

std::optional<Aside> asideOfScript(const json::Value& object)
{
    json::expect(object.is_object(), "an object");
    if (object.contains("accept"))
        return Aside{json::decoded<bool>(object["accept"]) ? Aside::Kind::Accept : Aside::Kind::Decline};
    if (object.contains("note"))
        return Aside{Aside::Kind::Note, json::decoded<std::string>(object["note"])};
    return object.contains("share") ? std::optional(Aside{Aside::Kind::Share}) : std::nullopt;
}

Message messageOfScript(const json::Value& object)
{
    json::expect(object.is_object(), "an object");
    if (!object.contains("ask"))
        return {.text = json::decoded<std::string>(object.value("note", json::Value()))};
    Message message{.request = Request{json::decoded<StepKind>(object["ask"])}};
    json::Reader{object}.defaulted("text", message.text);
    if (message.request->kind == StepKind::Fit)
        message.request->unit = json::decoded<Unit>(object);
    return message;
}

Result<Message> messageOfPerson(std::string_view line)
{
    const auto verb = takeWord(line);
    if (verb == "note")
        return Message{.text = std::string(line)};
    const auto what = takeWord(line);
    std::optional<Request> request;
    if (const auto kind = parseName<StepKind>(what); kind && kind != StepKind::Fit)
        request = {*kind};
    if (const auto part = parseName<Part>(what))
        if (const auto number = numberIn<int>(takeWord(line)))
            request = {StepKind::Fit, Unit{*part, *number}};
    if (verb == "ask" && request)
        return Message{.text = std::string(line), .request = request};
    return badInput("That was not sent.",
                    "Type one of: note TEXT; ask reseat; ask cable 1, or another part, where 0 is the "
                    "original; ask confirm TEXT; ask enter TEXT.");
}

} // namespace

std::optional<Aside> asideIn(std::string_view line, bool json)
{
    try {
        if (json)
            return asideOfScript(json::parse(line));
    } catch (const json::Error&) {
        return std::nullopt;
    }
    const auto verb = takeWord(line);
    if (verb == "note")
        return Aside{Aside::Kind::Note, std::string(line)};
    for (const auto& [word, kind] : {std::pair{"accept", Aside::Kind::Accept},
                                     {"decline", Aside::Kind::Decline},
                                     {"share", Aside::Kind::Share}})
        if (verb == word && line.empty())
            return Aside{kind};
    return std::nullopt;
}

Result<Message> messageOf(std::string_view line, bool json)
{
    try {
        return json ? messageOfScript(json::parse(line)) : messageOfPerson(line);
    } catch (const json::Error& error) {
        return badInput(fmt::format("Can't use the line '{}': {}.", line.substr(0, 80), error.what()),
                        R"(Send one like {"note":"..."} or {"ask":"fit","part":"cable","unit":1}.)");
    }
}

std::string messageProgressLine(const Message& message, const std::string& text)
{
    json::Value line{{"progress", message.request ? "request" : "message"},
                     {"id", message.id},
                     {"author", message.author},
                     {"text", text}};
    json::Writer{line}("request", message.request);
    return json::dump(line);
}

} // namespace lt::cli
