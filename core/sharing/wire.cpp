#include "sharing/wire.h"

#include "base/i18n.h"
#include "base/json.h"
#include "base/text.h"
#include "casefile/json_fields.h"

#include <algorithm>

namespace lt::sharing {
namespace {

constexpr int wireFormat = 1;

std::string onOneLine(std::string_view text)
{
    return std::string(trimmed(printableLine(text)));
}

} // namespace

void fields(auto& io, LiveStatus& status)
{
    io("activity", status.activity);
    io("suspicion", status.suspicion);
    io("soak_left_seconds", status.soakLeft);
}

std::string statusLine(const LiveStatus& status, std::uint64_t beat)
{
    json::Value line{{"format", wireFormat}, {"beat", beat}};
    line.update(json::encode(status));
    return json::dump(line);
}

std::optional<LiveStatus> statusIn(std::string_view line)
{
    try {
        auto status = json::decoded<LiveStatus>(json::parse(line));
        status.activity = onOneLine(status.activity);
        status.soakLeft = std::clamp<Seconds>(status.soakLeft, Seconds(0), std::chrono::days(7));
        for (double& chance : status.suspicion.parts.values)
            chance = std::clamp(chance, 0.0, 1.0);
        for (double* chance : {&status.suspicion.contact, &status.suspicion.nothing})
            *chance = std::clamp(*chance, 0.0, 1.0);
        return status;
    } catch (const json::Error&) {
        return std::nullopt;
    }
}

Result<Message> tidied(Message message)
{
    message.text = onOneLine(message.text);
    const auto& request = message.request;
    const bool physical = request && Step{.kind = request->kind}.physical();
    if (message.text.size() > longestMessage)
        return badInput(i18n("The message is longer than %1 bytes.", longestMessage),
                        i18n("Send it in parts."));
    if (message.text.empty() && !physical)
        return badInput(i18n("The message has no text."), i18n("Type what the other side should read."));
    if (request && (request->unit.has_value() != (request->kind == StepKind::Fit) ||
                    (request->unit && (request->unit->number < 0 || request->unit->number > mostSpares))))
        return badInput(i18n("The request names no part that could be fitted."),
                        i18n("Name a part, and 0 for the original or the number of a spare."));
    return message;
}

std::string messageLine(const Message& message, const std::string& caseId)
{
    json::Value line{{"format", wireFormat}, {"case", caseId}, {"text", message.text}};
    json::Writer{line}("request", message.request);
    return json::dump(line);
}

std::optional<Message> messageIn(std::string_view line, const std::string& caseId)
{
    try {
        const json::Value object = json::parse(line);
        json::expect(object.is_object(), "an object");
        json::Reader read{object};
        int format = 0;
        std::string meantFor;
        Message message;
        read("format", format);
        read("case", meantFor);
        read("text", message.text);
        read("request", message.request);
        const auto tidy = tidied(std::move(message));
        return tidy && format == wireFormat && meantFor == caseId ? std::optional(*tidy) : std::nullopt;
    } catch (const json::Error&) {
        return std::nullopt;
    }
}

} // namespace lt::sharing
