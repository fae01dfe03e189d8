#include "survey/subnet_sweeper.h"

#include "base/host_name.h"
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
            if (finished && !std::exchange(m_gapsTold, true))
                for (const std::string& gap : swept->gaps)
                    m_state.addNote(m_host + ": " + gap);
            if (!m_state.update([&] { return take(std::move(*swept)); }))
                return failure(i18n("%1: the probe's account of the subnet makes no sense.", m_host),
                               i18n("Check that nothing else writes to the probe's channel."));
            if (finished)
                return listAbsentHosts();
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
                       end.wide ? "sweep wide" : "sweep",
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

Result<> SubnetSweeper::listAbsentHosts()
{
    std::vector<std::string> absent;
    const bool findsOthers = m_state.update([&] {
        std::unordered_set<std::string> present;
        std::size_t adapters = 0;
        for (const Node& node : m_state.ledger.nodes()) {
            present.insert(shortNameOf(node.name));
            adapters += node.isSwitch ? 0 : 1;
        }
        std::ranges::copy_if(m_state.hosts, std::back_inserter(absent), [&](const std::string& host) {
            return host != m_host && !present.contains(shortNameOf(host));
        });
        const auto others = m_state.hosts.size() - std::ranges::count(m_state.hosts, m_host);
        if (absent.size() < others)
            return true;
        // Where no name matches but there are adapters enough, they or the list go by other names.
        absent.clear();
        return others == 0 || m_state.ledger.sweepsDone() > 0 || (adapters > 1 && 2 * adapters > others);
    });
    if (!findsOthers) {
        m_state.update([this] {
            m_state.ledger = {};
            m_state.sweptFrom.clear();
        });
        return failure(i18n("The subnet of %1 has none of the other hosts.", m_host), "");
    }
    for (const std::string& host : absent)
        m_state.addUnreachable(host, {i18n("No adapter on the subnet has this name."),
                                      i18n("The node may be off, or its link down.")});
    return {};
}

} // namespace lt::survey
