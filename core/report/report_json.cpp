#include "report/report_json.h"

#include "base/json.h"
#include "report/paperwork.h"

namespace lt {
namespace {

using json::encode;
using json::Value;

constexpr int reportFormat = 1;

Value textOrNull(const std::string& text)
{
    return text.empty() ? Value() : Value(text);
}

Value isoTime(Instant at)
{
    return utcText(at, "%Y-%m-%dT%H:%M:%SZ");
}

double inMicroseconds(Nanoseconds time)
{
    return static_cast<double>(time.count()) / 1e3;
}

template <class Item, class Convert>
Value listOf(const std::vector<Item>& items, Convert convert)
{
    auto list = Value::array();
    for (const Item& item : items)
        list.push_back(convert(item));
    return list;
}

Value rateJson(const std::optional<LinkRate>& rate)
{
    if (!rate)
        return {};
    return {{"gbps", rate->gigabitsPerSecond()}, {"lanes", rate->lanes}, {"lane_mbps", rate->laneMbps}};
}

Value endpointJson(const std::optional<Endpoint>& end)
{
    if (!end)
        return {};
    return {{"node", end->node},
            {"device", textOrNull(end->device)},
            {"port", end->port},
            {"switch", end->isSwitch},
            {"guid", textOrNull(end->guid)},
            {"lid", encode(end->lid)},
            {"vendor", textOrNull(end->identity.vendor)},
            {"part_number", textOrNull(end->identity.partNumber)},
            {"serial", textOrNull(end->identity.serial)},
            {"revision", textOrNull(end->identity.revision)},
            {"firmware", textOrNull(end->identity.firmware)}};
}

Value linkJson(const std::optional<LinkDescription>& found)
{
    if (!found)
        return {};
    return {{"fabric", nameOf(found->fabric)},      {"state", nameOf(found->link.state)},
            {"rate", rateJson(found->link.rate)},   {"expected_rate", rateJson(found->expectedRate)},
            {"near", endpointJson(found->nearEnd)}, {"far", endpointJson(found->link.farEnd)}};
}

Value returnJson(const PartToReturn& item)
{
    Value object{{"part", nameOf(item.part)},
                 {"description", item.title},
                 {"by_elimination", item.byElimination},
                 {"stated", Value::array()}};
    for (const ReportField& field : item.identity) {
        object[field.key] = textOrNull(field.value);
        if (!field.remark.empty())
            object["stated"].push_back(field.key);
    }
    return object;
}

Value latencyJson(const std::optional<LatencySummary>& latency)
{
    if (!latency)
        return {};
    return {{"count", latency->count},
            {"min_us", inMicroseconds(latency->min)},
            {"median_us", inMicroseconds(latency->median)},
            {"mean_us", inMicroseconds(latency->total) / static_cast<double>(latency->count)},
            {"max_us", inMicroseconds(latency->max)},
            {"outliers", encode(latency->attribution.outliers)},
            {"corrupt_messages", latency->corruptMessages},
            {"over", listOf(latency->over, [](const OverThreshold& over) {
                 return Value{{"us", inMicroseconds(over.threshold)}, {"count", over.count}};
             })}};
}

Value dataCheckJson(const std::optional<DataCheck>& check)
{
    if (!check)
        return {};
    return {{"result", nameOf(check->result)},
            {"detail", check->detail},
            {"library", textOrNull(check->library)},
            {"command", textOrNull(check->command)},
            {"first_broken_index", encode(check->firstBrokenIndex)},
            {"shift_bytes", check->firstBrokenIndex ? Value(check->shiftBytes) : Value()}};
}

Value trialJson(const ReportTrial& trial)
{
    Value object{{"number", trial.number},
                 {"name", trial.start.name},
                 {"change", textOrNull(trial.change)},
                 {"basis", nameOf(trial.start.basis)},
                 {"setup", encode(trial.start.setup)},
                 {"acceptance", trial.start.acceptance},
                 {"started_at", isoTime(trial.start.from)},
                 {"seconds", trial.duration.count()},
                 {"rate", rateJson(trial.start.link.rate)},
                 {"errored_seconds", encode(trial.erroredSeconds)},
                 {"latency", latencyJson(trial.latency)},
                 {"latency_idle", latencyJson(trial.idleLatency)},
                 {"latency_under_load", latencyJson(trial.loadedLatency)},
                 {"outcome", trial.end ? encode(trial.end->outcome) : Value()},
                 {"note", trial.end ? textOrNull(trial.end->note) : Value()}};
    for (const End end : valuesOf<End>())
        object[std::string(nameOf(end))] = {{"errors", encode(trial.ends[end].errors())},
                                            {"exact", trial.exact(end)},
                                            {"counters", encode(trial.ends[end].rises)}};
    return object;
}

Value paperworkJson(const Report& report)
{
    auto object = Value::object();
    for (const ReportField& field : report.paperwork)
        object[field.key] = textOrNull(field.value);
    object[std::string(notesKey)] = textOrNull(report.notes);
    for (const ReportField& field : report.otherPaperwork)
        object[field.key] = field.value;
    return object;
}

} // namespace

std::string reportJson(const Report& report)
{
    const auto& concluded = report.conclusion;
    const Value document{
        {"format", reportFormat},
        {"kind", report.rma ? "rma_request" : "service_report"},
        {"simulated", report.simulated},
        {"warning", report.simulated ? Value(simulatedWarning) : Value()},
        {"case_id", report.caseId},
        {"opened_at", isoTime(report.openedAt)},
        {"recorded_by", report.caseVersion},
        {"reported_by", LINKTRIAGE_VERSION},
        {"verdict", concluded ? encode(concluded->value.kind) : Value()},
        {"parts", listOf(report.returns, [](const PartToReturn& item) { return encode(item.part); })},
        {"cause", concluded ? encode(concluded->value.cause) : Value()},
        {"confidence", encode(report.confidence)},
        {"concluded_at", concluded ? isoTime(concluded->at) : Value()},
        {"headline", report.headline},
        {"reasons", report.reasons},
        {"actions", report.actions},
        {"returns", listOf(report.returns, returnJson)},
        {"bad_spares", listOf(concluded ? concluded->value.badSpares : std::vector<Unit>{},
                              [](Unit spare) {
                                  return Value{{"part", nameOf(spare.part)}, {"unit", spare.number}};
                              })},
        {"paperwork", paperworkJson(report)},
        {"link", linkJson(report.link)},
        {"trials", listOf(report.trials, trialJson)},
        {"data_check", dataCheckJson(report.dataCheck)},
        {"maintainers_note", report.maintainersNote},
        {"abilities", listOf(report.abilities,
                             [](const Ability& ability) {
                                 return Value{{"measure", nameOf(ability.measure)},
                                              {"available", ability.available},
                                              {"detail", ability.detail}};
                             })},
        {"findings", listOf(report.findings,
                            [](const Timed<Finding>& finding) {
                                return Value{{"at", isoTime(finding.at)},
                                             {"id", finding.value.id},
                                             {"severity", nameOf(finding.value.severity)},
                                             {"text", finding.value.text}};
                            })},
        {"timeline", listOf(report.timeline, [](const Timed<std::string>& entry) {
             return Value{{"at", isoTime(entry.at)}, {"text", entry.value}};
         })}};
    return json::dump(document, 2) + "\n";
}

} // namespace lt
