#include "protocol/codec.h"

#include "base/json.h"
#include "base/text.h"
#include "protocol/json_fields.h"

#include <algorithm>
#include <bit>

namespace lt::protocol {
namespace {

constexpr const char* kindKey = "is";
constexpr int lastUnicastLid = 0xBFFF;
constexpr int lastGidIndex = 0xFF;

using json::expect;

template <class T>
bool between(T value, std::type_identity_t<T> least, std::type_identity_t<T> most)
{
    return least <= value && value <= most;
}

bool isGuid(std::string_view text)
{
    return text.size() == 18 && text.starts_with("0x") &&
           text.find_first_not_of("0123456789abcdef", 2) == std::string_view::npos;
}

void checkTime(Nanoseconds time)
{
    expect(between(time, {}, std::chrono::hours(24)), "a time of up to a day");
}

void check(const auto& /*unconstrained*/) {}

void check(const Reading& reading)
{
    expect(between(reading.bits, 1, 64), "a counter of 1 to 64 bits");
}

void check(const LinkRate& rate)
{
    expect(between(rate.lanes, 1, 16) && between(rate.laneMbps, 1, 10'000'000), "a possible rate");
}

void check(const Endpoint& endpoint)
{
    expect(between(endpoint.port, 0, 255), "a port number up to 255");
    expect(between(endpoint.lid.value_or(1), 1, lastUnicastLid), "a unicast LID");
    expect(endpoint.guid.empty() || isGuid(endpoint.guid), "a GUID");
}

void check(const SwitchPort& port)
{
    expect(between(port.number, 1, 255), "a port number from 1 to 255");
}

void check(const LatencySummary& latency)
{
    expect(latency.count > 0, "a round trip");
    if (const auto fault = faultIn(latency))
        throw json::Error(*fault);
}

// The name becomes part of a path.
void check(const PortName& name)
{
    expect(between(name.device.size(), 1, 63) && name.device.find('/') == std::string::npos &&
               !name.device.starts_with('.'),
           "a device's name");
    expect(between(name.port, 1, 255), "a port number from 1 to 255");
}

void check(const NodePort& port)
{
    check(port.name());
}

void check(const Gid& gid)
{
    expect(between(gid.index, 0, lastGidIndex) && parseGid(gid.address), "a GID");
}

void check(const QueuePairAddress& address)
{
    expect(address.number < 1U << 24 && address.firstPacket < 1U << 24, "numbers of 24 bits");
    expect(between(address.lid, 0, lastUnicastLid) && parseGid(address.gid), "a LID and a GID");
    expect(between(address.mtuBytes, 256, 4096) &&
               std::has_single_bit(static_cast<unsigned>(address.mtuBytes)),
           "an MTU");
}

void check(const TrafficClass& queue)
{
    expect(between(queue.dscp, 0, 63) && between(queue.serviceLevel, 0, 15), "a DSCP and a service level");
}

void check(const OpenTraffic& open)
{
    expect(between(open.gidIndex, 0, lastGidIndex), "a GID index");
    expect(between(open.partitionIndex, 0, 0xFF), "a P_Key index");
    expect(open.messageBytes <= largestMessage, "smaller messages");
}

void check(const OpenSocket& open)
{
    expect(open.listenOn.empty() || parseIpAddress(open.listenOn), "an IP address");
    expect(open.messageBytes <= largestMessage, "smaller messages");
}

void check(const IpAddress& address)
{
    expect(parseIpAddress(address.address) && between(address.prefixBits, 0, 128), "an IP address");
}

void check(const SocketAddress& socket)
{
    expect(parseIpAddress(socket.address) && between(socket.port, 1, 0xFFFF), "an IP address and a port");
    expect(socket.token.size() == tokenLength, "a token");
}

void check(const CpuChoice& choice)
{
    for (const int cpu : choice.cpus)
        expect(cpu >= 0, "a CPU's number");
}

void check(const SweepSteps& steps)
{
    expect(between(steps.sizes.size(), 1, mostSizes) && steps.iterations <= mostIterations,
           "a shorter sweep");
    for (const auto bytes : steps.sizes)
        expect(bytes <= largestMessage, "smaller messages");
}

void check(const Load& load)
{
    expect(between(load.messageBytes, 1, largestMessage) && load.bytesPerSecond >= load.messageBytes,
           "a possible load");
}

void check(const HistogramBin& bin)
{
    expect(bin.from < bin.to, "times in order");
}

void check(const StartTraffic& start)
{
    expect(start.thresholds.size() <= mostThresholds, "fewer thresholds");
}

void check(const SweptNode& node)
{
    expect(isGuid(node.guid) && between(node.switchPorts, 0, 255), "a GUID and up to 255 ports");
}

void check(const SweptMargin& margin)
{
    expect(margin.histogram.size() <= counter::fecBins.size(), "a shorter histogram");
}

void check(const SweptEnd& end)
{
    expect(end.node >= 0 && between(end.port, 1, 255), "a node and a port number from 1 to 255");
}

/// Goes through every field of a decoded message, so that none can be forgotten.
struct Inspector {
    template <class T>
    void operator()(const char* key, T& value)
    {
        try {
            inspect(value);
        } catch (const json::Error& error) {
            throw json::Error(std::string(key) + ": " + error.what());
        }
    }

    void defaulted(const char* key, auto& value) { (*this)(key, value); }

    template <class T>
    void inspect(T& value)
    {
        if constexpr (std::is_same_v<T, std::string>) {
            expect(value.size() <= 1000, "shorter text");
            value = printable(value);
            std::replace(value.begin(), value.end(), '\n', ' ');
        } else if constexpr (std::is_same_v<T, Nanoseconds>) {
            checkTime(value);
        } else if constexpr (std::is_same_v<T, Readings>) {
            std::erase_if(value, [](const auto& entry) { return !counterNamed(entry.first); });
            for (auto& entry : value)
                inspect(entry.second);
        } else if constexpr (json::isA<T, std::optional>) {
            if (value)
                inspect(*value);
        } else if constexpr (json::isA<T, std::vector>) {
            expect(value.size() <= 256, "a shorter list");
            for (auto& item : value)
                inspect(item);
        } else if constexpr (json::isA<T, EnumMap>) {
            for (auto& item : value.values)
                inspect(item);
        } else if constexpr (std::is_class_v<T>) {
            fields(*this, value);
            check(value);
        }
    }
};

template <class Message>
std::string encodeMessage(const Message& message)
{
    auto object = json::Value::object();
    json::encodeTagged(object, kindKey, message);
    return json::dump(object) + '\n';
}

template <class Message>
Result<std::optional<Message>> decodeMessage(std::string_view line)
{
    try {
        Message message;
        if (!json::decodeTagged(json::parse(line), kindKey, message))
            return std::nullopt;
        std::visit([](auto& kind) { Inspector().inspect(kind); }, message);
        return message;
    } catch (const json::Error& error) {
        return failure("A message is malformed (" + printable(error.what()) + ").",
                       "Check that nothing else writes to the probe's channel.");
    }
}

} // namespace

std::string encode(const Request& request)
{
    return encodeMessage(request);
}

std::string encode(const Reply& reply)
{
    return encodeMessage(reply);
}

Result<std::optional<Request>> decodeRequest(std::string_view line)
{
    return decodeMessage<Request>(line);
}

Result<std::optional<Reply>> decodeReply(std::string_view line)
{
    return decodeMessage<Reply>(line);
}

} // namespace lt::protocol
