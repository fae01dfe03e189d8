#include "base/json.h"
#include "reading/explanation.h"
#include "reading/ports.h"

namespace lt::reading {
namespace {

using json::Value;

// What is unknown is left out.

void put(Value& object, const char* key, const std::string& text)
{
    if (!text.empty())
        object[key] = text;
}

template <class T>
void put(Value& object, const char* key, const std::optional<T>& value)
{
    if (value)
        object[key] = json::encode(*value);
}

void putFilled(Value& object, const char* key, Value value)
{
    if (!value.empty())
        object[key] = std::move(value);
}

Value identityJson(const Identity& identity)
{
    Value object;
    put(object, "vendor", identity.vendor);
    put(object, "part_number", identity.partNumber);
    put(object, "serial", identity.serial);
    put(object, "revision", identity.revision);
    put(object, "firmware", identity.firmware);
    return object;
}

void putEndpoint(Value& object, const Endpoint& endpoint)
{
    put(object, "node", endpoint.node);
    put(object, "device", endpoint.device);
    if (endpoint.port > 0)
        object["port"] = endpoint.port;
    put(object, "guid", endpoint.guid);
    put(object, "lid", endpoint.lid);
}

Value gaugeJson(const formats::Gauge& gauge)
{
    Value object;
    if (gauge.lanes.empty())
        return object;
    object["values"] = json::encode(gauge.lanes);
    put(object, "low", gauge.low);
    put(object, "high", gauge.high);
    return object;
}

Value moduleJson(const formats::Module& module)
{
    auto object = identityJson(module.identity);
    put(object, "form", module.form);
    put(object, "copper", module.copper);
    if (module.unreadable)
        object["unreadable"] = true;
    putFilled(object, "received_dbm", gaugeJson(module.receivedDbm));
    putFilled(object, "sent_dbm", gaugeJson(module.sentDbm));
    putFilled(object, "celsius", gaugeJson(module.celsius));
    if (!module.alarms.empty())
        object["alarms"] = module.alarms;
    return object;
}

Value signalJson(const formats::Signal& signal)
{
    Value object;
    put(object, "raw_ber", signal.rawBer);
    put(object, "effective_ber", signal.effectiveBer);
    put(object, "symbol_ber", signal.symbolBer);
    put(object, "minutes_since_clear", signal.minutesSinceClear);
    for (const auto& [lane, errors] : signal.laneErrors)
        object["lane_errors"][static_cast<std::size_t>(lane)] = errors;
    for (const auto& bin : signal.histogram)
        object["fec_histogram"].push_back({{"from", bin.from}, {"to", bin.to}, {"count", bin.count}});
    put(object, "status_opcode", signal.opcode);
    put(object, "recommendation", signal.recommendation);
    put(object, "link_quality", signal.linkQuality);
    put(object, "lanes_sending", signal.lanesSending);
    put(object, "lanes_receiving", signal.lanesReceiving);
    return object;
}

void putCounters(Value& object, const Port& port)
{
    auto counters = Value::object();
    auto saturated = Value::array();
    for (const auto& [name, reading] : port.latest.counters) {
        if (reading.value)
            counters[name] = *reading.value;
        if (reading.saturated())
            saturated.push_back(name);
    }
    if (port.log && !port.latest.counters.contains(counter::linkDowned))
        counters[std::string(counter::linkDowned)] = port.log->downs;
    object["counters"] = std::move(counters);
    object["saturated"] = std::move(saturated);
    object["readings"] = port.readings;
    for (const auto& [name, rise] : port.deltas)
        object["deltas"][name] = rise.exact ? Value(rise.atLeast) : Value();
}

Value portJson(const Port& port)
{
    const auto& report = port.latest;
    Value object;
    object["name"] = port.name;
    putEndpoint(object, report.endpoint);
    put(object, "port_guid", report.portGuid);
    put(object, "fabric", report.fabric);
    object["tools"] = json::encode(port.tools);
    object["state"] = stateText(report);
    put(object, "physical_state", report.physicalState);
    put(object, "rate", speedText(report));
    put(object, "gbps", report.gigabits);
    // Most tools don't tell an Ethernet link's lanes.
    if (report.link.rate && (report.fabric != Fabric::Ethernet || report.link.rate->lanes > 1))
        object["lanes"] = report.link.rate->lanes;
    put(object, "fec", report.config.fec);
    put(object, "mtu", report.config.mtu);
    if (report.link.farEnd) {
        Value peer;
        peer["name"] = placeText(*report.link.farEnd);
        putEndpoint(peer, *report.link.farEnd);
        object["peer"] = std::move(peer);
    }
    putCounters(object, port);
    putFilled(object, "module", moduleJson(report.module));
    putFilled(object, report.endpoint.isSwitch ? "switch" : "adapter",
              identityJson(report.endpoint.identity));
    putFilled(object, "signal", signalJson(report.signal));
    return object;
}

Value latencyRowJson(const formats::LatencyRow& row)
{
    Value object;
    put(object, "bytes", row.bytes);
    object["tool"] = nameOf(row.tool);
    put(object, "round_trip", row.roundTrip);
    put(object, "count", row.count);
    put(object, "min_us", row.minUs);
    put(object, "median_us", row.medianUs);
    put(object, "mean_us", row.meanUs);
    put(object, "max_us", row.maxUs);
    put(object, "worst_us", row.worstUs);
    if (row.samples > 0)
        object["samples"] = row.samples;
    for (const auto& [percentile, time] : row.percentilesUs)
        object["percentiles"].push_back({{"percent", percentile}, {"us", time}});
    for (const auto& [threshold, count] : row.overUs)
        object["over"].push_back({{"us", threshold}, {"count", count}});
    return object;
}

Value linkEventJson(const formats::LinkEvent& event)
{
    Value object;
    object["event"] = nameOf(event.kind);
    put(object, "node", event.node);
    put(object, "device", event.device);
    put(object, "seconds", event.seconds);
    put(object, "detail", event.detail);
    return object;
}

/// An item at a time and one a line: a whole fabric as one tree would take gigabytes.
template <class Item>
void appendList(std::string& text, std::string_view key, const std::vector<Item>& items, auto toJson)
{
    text.append(text.empty() ? "{\"" : ",\n \"").append(key).append("\":[");
    for (const auto& item : items)
        text.append(&item == items.data() ? "\n  " : ",\n  ").append(json::dump(toJson(item)));
    text += ']';
}

} // namespace

std::string explanationJson(const Explanation& explanation)
{
    std::string text;
    appendList(text, "tools", explanation.tools, [](formats::Tool tool) { return Value(nameOf(tool)); });
    appendList(text, "ports", explanation.ports, portJson);
    appendList(text, "latency", explanation.latency, latencyRowJson);
    appendList(text, "events", explanation.events, linkEventJson);
    appendList(text, "findings", explanation.findings, [&](const Finding& finding) {
        Value object;
        const auto port = finding.port ? explanation.ports[*finding.port].name : "";
        object["id"] = finding.id;
        object["class"] = nameOf(finding.trouble);
        put(object, "port", port);
        object["text"] = port.empty() ? finding.text : port + ": " + finding.text;
        object["advice"] = finding.advice;
        return object;
    });
    appendList(text, "warnings", explanation.warnings,
               [](const std::string& warning) { return Value(warning); });
    return text + "}\n";
}

} // namespace lt::reading
