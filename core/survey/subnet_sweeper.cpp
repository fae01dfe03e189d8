#include "survey/subnet_sweeper.h"

#include "base/i18n.h"
#include "base/text.h"
#include "nodetools/reading.h"
#include "survey/hosts.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace lt::survey {
namespace {

/// Several subnets of the greatest size.
constexpr std::size_t mostSweptPorts = 1'000'000;

/// Linux describes an adapter as "node02 mlx5_0" or "node02 HCA-1". Firmware gives its model.
Node nodeOf(const protocol::SweptNode& swept)
{
    Node node{swept.description.empty() ? swept.guid : swept.description, "", swept.guid,
              swept.switchPorts > 0, swept.switchPorts};
    if (const auto words = piecesOf(swept.description, " "); !node.isSwitch && words.size() == 2) {
        node.name = words[0];
        node.device = words[1].starts_with("HCA-") ? "" : words[1];
    }
    return node;
}

MarginSeen marginOf(const protocol::SweptMargin& swept)
{
    MarginSeen seen{.fec = swept.fec};
    seen.counters.emplace(counter::correctedBits, Reading{swept.correctedBits, swept.narrow ? 32 : 64});
    seen.counters.emplace(counter::bitsIn, Reading{swept.bits});
    seen.counters.emplace(counter::age, Reading{swept.ageMs});
    for (std::size_t bin = 0; bin < swept.histogram.size(); ++bin)
        seen.counters.emplace(counter::fecBins.at(bin), Reading{swept.histogram[bin]});
    return seen;
}

} // namespace

SubnetSweeper::SubnetSweeper(SurveyState& state, ssh::Channel probe, std::string host)
    : m_state(state), m_host(std::move(host)), m_probe(std::move(probe), m_host)
{
}

SubnetSweeper::~SubnetSweeper()
{
    m_probe.finish();
}

Result<> SubnetSweeper::sweep()
{
    m_nodes.clear();
    m_state.tell(i18n("Sweeping the subnet from %1", m_host));
    for (std::vector<protocol::Request> requests{protocol::SweepSubnet{m_state.request.margin}};;
         requests.clear()) {
        auto replies = m_probe.exchange(requests, m_waker);
        if (!replies)
            return failure(replies.error());
        for (auto& reply : *replies) {
            auto* swept = std::get_if<protocol::SubnetSwept>(&reply);
            if (!swept)
                continue;
            m_linkDown = swept->linkDown;
            if (!swept->problem.empty())
                return failure(m_host + ": " + swept->problem, "");
            const bool finished = swept->finished;
            if (!m_state.update([&] { return take(std::move(*swept)); }))
                return failure(i18n("%1: the probe's account of the subnet makes no sense.", m_host),
                               i18n("Check that nothing else writes to the probe's channel."));
            if (finished) {
                listAbsentHosts();
                return {};
            }
        }
    }
}

Result<> SubnetSweeper::rest()
{
    return m_probe.exchange({}, m_waker).map([](const auto&) {});
}

bool SubnetSweeper::take(protocol::SubnetSwept swept)
{
    Ledger& ledger = m_state.ledger;
    if (std::max({m_nodes.size(), ledger.ports().size(), ledger.links().size()}) > mostSweptPorts)
        return false;
    for (auto& node : swept.nodes)
        m_nodes.push_back(ledger.nodeFor(nodeOf(node)));
    const auto endOf = [this](protocol::SweptEnd& end) {
        return EndSeen{{m_nodes[end.node], end.port},
                       "sweep",
                       end.unread ? std::nullopt : std::optional(std::move(end.errors)),
                       end.margin ? marginOf(*end.margin) : MarginSeen()};
    };
    for (auto& link : swept.links) {
        if (std::cmp_greater_equal(std::max(link.a.node, link.b ? link.b->node : 0), m_nodes.size()))
            return false;
        ledger.add({Fabric::InfiniBand, endOf(link.a), link.b ? std::optional(endOf(*link.b)) : std::nullopt,
                    link.state, link.rate, link.expectedRate, link.rateLimited});
    }
    m_state.sweptFrom = m_host;
    m_state.datagrams += swept.finished ? swept.datagrams : 0;
    m_state.noteSwept(std::clamp(swept.portsTold / std::max(1.0, 1.0 * swept.portsFound), 0.0, 1.0));
    return true;
}

void SubnetSweeper::listAbsentHosts()
{
    const auto absent = m_state.update([this] {
        std::unordered_set<std::string> present;
        for (const Node& node : m_state.ledger.nodes())
            present.insert(shortNameOf(node.name));
        std::vector<std::string> hosts;
        std::copy_if(m_state.hosts.begin(), m_state.hosts.end(), std::back_inserter(hosts),
                     [&](const std::string& host) { return !present.contains(shortNameOf(host)); });
        // Where no name matches, the adapters or the list go by other names.
        return hosts.size() == m_state.hosts.size() ? std::vector<std::string>() : hosts;
    });
    for (const std::string& host : absent)
        if (host != m_host)
            m_state.addUnreachable(host, {i18n("No adapter on the subnet has this name."),
                                          i18n("The node may be off, or its link down.")});
}

} // namespace lt::survey
