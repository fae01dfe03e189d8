#pragma once

// The messages of a sweep of whole InfiniBand subnets.

#include "link/port.h"

namespace lt::protocol {

/// Reads every port of every subnet that the node is on, once. SubnetSwept answers until it is finished.
struct SweepSubnet {
    static constexpr std::string_view tag = "sweep_subnet";
    bool margin = false; ///< Also the counters of error correction.
};

struct SweptNode {
    std::string guid;
    std::string description; ///< Its own words; empty where it didn't answer.
    int switchPorts = 0;     ///< 0 on an adapter.
};

/// Totals since the port's counters were cleared. Far shorter than readings, which a large sweep would feel.
struct SweptMargin {
    std::uint64_t correctedBits = 0;
    bool narrow = false;    ///< That counter has 32 bits.
    std::uint64_t bits = 0; ///< These two are 0 where the port doesn't count them.
    std::uint64_t ageMs = 0;
    std::string fec; ///< The histogram's code, where that could be other than RS(544) and matter.
    std::vector<std::uint64_t> histogram; ///< By corrected symbols, without zeros at its end.
};

struct SweptEnd {
    int node = 0; ///< Counts from 0 through the nodes of this sweep's replies so far.
    int port = 0;
    bool unread = false;
    Readings errors; ///< The counters that point to trouble, without those at zero.
    std::optional<SweptMargin> margin;
    bool wide = false; ///< The errors are the 64-bit set, which doesn't count on from the narrow one.
};

struct SweptLink {
    SweptEnd a;                ///< Its node is no further from the probe than the other.
    std::optional<SweptEnd> b; ///< Nothing where the port has no link, or its far end is silent.
    PortState state = PortState::Unknown;
    std::optional<LinkRate> rate;
    std::optional<LinkRate> expectedRate; ///< Only where the link falls short of it.
    bool rateLimited = false;             ///< An end's own settings keep it short.
};

struct SubnetSwept {
    static constexpr std::string_view tag = "subnet_swept";
    std::vector<SweptNode> nodes;
    std::vector<SweptLink> links;
    int portsFound = 0;
    int portsTold = 0;
    std::uint64_t datagrams = 0; ///< Sent in this sweep so far, repeats included.
    bool finished = false;
    std::string problem;   ///< Why no port of the node could sweep.
    bool linkDown = false; ///< That is the problem, so another node may do better.
    std::vector<std::string>
        gaps; ///< With the last reply: what a sweep that worked has not seen, in sentences.
};

} // namespace lt::protocol
