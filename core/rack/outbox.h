#pragma once

#include "protocol/messages.h"
#include "rack/rack.h"

namespace lt {

/// The node under test, and the node that helps with it.
enum class Side { Host, Peer };
constexpr auto namesOf(Side)
{
    return names("host", "peer");
}

template <class T>
using PerSide = EnumMap<Side, T>;

/// What the rack's pure parts want said, to the probes and to the wizard.
struct Outbox {
    Instant now;
    PerSide<std::vector<protocol::Request>> requests;
    std::vector<News> news;

    void ask(Side side, auto request) { requests[side].emplace_back(std::move(request)); }
    void tell(auto what) { news.push_back({now, std::move(what)}); }
};

} // namespace lt
