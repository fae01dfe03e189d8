#include "wizard/phone_rack.h"

#include "base/i18n.h"
#include "link/device_port.h"

#include <utility>

namespace lt {
namespace {

class PhoneRack : public Rack {
public:
    PhoneRack(LinkDescription link, std::function<Instant()> clock)
        : m_link(std::move(link)),
          m_clock(std::move(clock)), m_news{{m_clock(), news::PortsFound{{{m_link.nearEnd}}}}}
    {
    }

    Instant now() const override { return m_clock(); }
    std::vector<News> poll() override { return std::exchange(m_news, {}); }
    void answerLogin(std::optional<std::string> /*answer*/) override {}
    void watch(const WatchRequest& /*request*/) override
    {
        m_news.push_back({now(), news::LinkDescribed{m_link}});
    }
    void setTraffic(bool /*on*/) override {}
    void runTool(ToolRequest /*request*/) override {}

private:
    LinkDescription m_link;
    std::function<Instant()> m_clock;
    std::vector<News> m_news;
};

} // namespace

Result<Target> targetByPhone(const std::string& host, const std::string& device)
{
    if (host.empty())
        return badInput(i18n("No node is named."), i18n("Give the name of the node whose link is in doubt."));
    return devicePortIn(device).map([&](const DevicePort& named) {
        return Target{.host = host, .device = named.device, .port = named.port.value_or(1)};
    });
}

LinkDescription linkByPhone(const Target& target, Fabric fabric)
{
    const std::string readOut = i18n("A person reads them out.");
    return {.fabric = fabric,
            .nearEnd = {.node = target.host, .device = target.device, .port = target.port},
            .abilities = {
                {Measure::NearCounters, true, readOut},
                {Measure::FarCounters, true,
                 fabric == Fabric::Myrinet ? i18n("The loopback test covers both directions.") : readOut},
                {Measure::Traffic, false, i18n("The case is by phone.")}}};
}

std::shared_ptr<Rack> phoneRack(LinkDescription link, std::function<Instant()> clock)
{
    return std::make_shared<PhoneRack>(std::move(link), std::move(clock));
}

} // namespace lt
