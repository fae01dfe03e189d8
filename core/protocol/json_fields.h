#pragma once

// The JSON form of the messages, for base/json.h.

#include "link/json_fields.h"
#include "protocol/messages.h"

namespace lt::protocol {

void fields(auto& io, PortName& name)
{
    io("device", name.device);
    io("port", name.port);
}

void fields(auto& io, Gid& gid)
{
    io("index", gid.index);
    io("address", gid.address);
    io("roce_v2", gid.roceV2);
}

void fields(auto& io, NodePort& port)
{
    io("summary", port.summary);
    io("counters", port.counters);
    io("gids", port.gids);
    io("manager_lid", port.managerLid);
    io("can_query", port.canQuery);
    io("counts_packets", port.countsPackets);
    io.defaulted("verbs_problem", port.verbsProblem);
    io.defaulted("interface", port.interface);
    io("partition_keys", port.partitionKeys);
    io.defaulted("bonded", port.bonded);
    io.defaulted("planes", port.planes);
}

void fields(auto& io, IpAddress& address)
{
    io("interface", address.interface);
    io("address", address.address);
    io("prefix_bits", address.prefixBits);
    io.defaulted("speed_mbps", address.speedMbps);
    io.defaulted("default_route", address.defaultRoute);
}

void fields(auto& io, SocketAddress& socket)
{
    io("address", socket.address);
    io("port", socket.port);
    io("token", socket.token);
}

void fields(auto& io, CpuChoice& choice)
{
    io("boot_id", choice.bootId);
    io("cpus", choice.cpus);
}

void fields(auto& io, SweepSteps& steps)
{
    io("sizes", steps.sizes);
    io.defaulted("iterations", steps.iterations);
    io.defaulted("time_ns", steps.time);
}

void fields(auto& io, Load& load)
{
    io("message_bytes", load.messageBytes);
    io("bytes_per_second", load.bytesPerSecond);
    io.defaulted("full", load.full);
}

void fields(auto& io, TimedOutlier& timed)
{
    io("at_ns", timed.at);
    fields(io, timed.outlier);
}

void fields(auto& io, EndReadings& end)
{
    io("origin", end.origin);
    io("readings", end.readings);
}

void fields(auto& io, MarginAccess& access)
{
    io("readable", access.readable);
    io("detail", access.detail);
    io.defaulted("fec", access.fec);
}

void fields(auto& io, QueuePairAddress& address)
{
    io("number", address.number);
    io("first_packet", address.firstPacket);
    io("lid", address.lid);
    io("gid", address.gid);
    io("mtu_bytes", address.mtuBytes);
    io.defaulted("sink_address", address.sinkAddress);
    io.defaulted("sink_key", address.sinkKey);
}

void fields(auto& /*io*/, Heartbeat& /*message*/) {}

void fields(auto& io, ListPorts& list)
{
    io.defaulted("brief", list.brief);
    io.defaulted("device", list.device);
}

void fields(auto& io, Watch& watch)
{
    io("id", watch.id);
    io("port", watch.port);
}

void fields(auto& io, ReadFarEnd& read)
{
    io("on", read.on);
}

void fields(auto& io, Witness& witness)
{
    io("target", witness.target);
    io.defaulted("guard", witness.guard);
}

void fields(auto& io, Inspect& inspect)
{
    io("id", inspect.id);
}

void fields(auto& io, OpenTraffic& open)
{
    io("run", open.run);
    io("port", open.port);
    io("gid_index", open.gidIndex);
    io.defaulted("partition_index", open.partitionIndex);
    io.defaulted("traffic_class", open.trafficClass);
    io.defaulted("takes_full_load", open.takesFullLoad);
    io.defaulted("message_bytes", open.messageBytes);
}

void fields(auto& io, OpenSocket& open)
{
    io("run", open.run);
    io.defaulted("listen_on", open.listenOn);
    io.defaulted("message_bytes", open.messageBytes);
}

void fields(auto& io, StartTraffic& start)
{
    io("run", start.run);
    io("remote", start.remote);
    io("leads", start.leads);
    io("count_loss", start.countLoss);
    io("thresholds_ns", start.thresholds);
    io("remote_socket", start.remoteSocket);
    io.defaulted("remote_cpus", start.remoteCpus);
    io("sweep", start.sweep);
    io("load", start.load);
}

void fields(auto& /*io*/, StopTraffic& /*message*/) {}

void fields(auto& io, Hello& hello)
{
    io("protocol", hello.protocol);
    io.defaulted("release", hello.release);
}

void fields(auto& /*io*/, Alive& /*message*/) {}

void fields(auto& io, Ports& list)
{
    io("boot_id", list.bootId);
    io("ports", list.ports);
    io("addresses", list.addresses);
    io.defaulted("inspects", list.inspects);
    io("left_out", list.leftOut);
}

void fields(auto& io, Described& described)
{
    io("watch", described.watch);
    io("description", described.description);
}

void fields(auto& io, Sample& sample)
{
    io("watch", sample.watch);
    io("link", sample.link);
    io("near", sample.nearEnd);
    io("far", sample.farEnd);
}

void fields(auto& io, Witnessed& witnessed)
{
    io("target", witnessed.target);
    io("via", witnessed.via);
    io("counters", witnessed.counters);
    io("switch_ports", witnessed.switchPorts);
    io.defaulted("margin", witnessed.margin);
}

void fields(auto& io, Inspected& inspected)
{
    io("id", inspected.id);
    io("ends", inspected.ends);
}

void fields(auto& /*io*/, Capture& /*message*/) {}

void fields(auto& io, Captured& captured)
{
    io("replies", captured.replies);
    io.defaulted("finished", captured.finished);
}

void fields(auto& io, TrafficOpened& opened)
{
    io("run", opened.run);
    io("address", opened.address);
    io("socket", opened.socket);
    io.defaulted("cpus", opened.cpus);
}

void fields(auto& io, TrafficStarted& started)
{
    io("run", started.run);
    io("route", started.route);
    io.defaulted("shares_cpu", started.sharesCpu);
}

void fields(auto& io, TrafficEnded& ended)
{
    io("run", ended.run);
    io("why", ended.why);
}

void fields(auto& io, Latency& latency)
{
    io("run", latency.run);
    io("summary", latency.summary);
    io.defaulted("at_ns", latency.at);
    io("outliers", latency.outliers);
}

void fields(auto& io, SizeMeasured& size)
{
    io("run", size.run);
    io("summary", size.summary);
    io("p99_ns", size.p99);
    io("p9999_ns", size.p9999);
    io("histogram", size.histogram);
}

void fields(auto& io, Loss& loss)
{
    io("run", loss.run);
    io("packets", loss.packets);
}

void fields(auto& io, SweepSubnet& sweep)
{
    io.defaulted("margin", sweep.margin);
}

void fields(auto& io, SweptMargin& margin)
{
    io("corrected", margin.correctedBits);
    io.defaulted("narrow", margin.narrow);
    io.defaulted("bits", margin.bits);
    io.defaulted("age_ms", margin.ageMs);
    io.defaulted("fec", margin.fec);
    io("histogram", margin.histogram);
}

void fields(auto& io, SweptNode& node)
{
    io("guid", node.guid);
    io("description", node.description);
    io.defaulted("switch_ports", node.switchPorts);
}

void fields(auto& io, SweptEnd& end)
{
    io("node", end.node);
    io("port", end.port);
    io.defaulted("unread", end.unread);
    io.defaulted("wide", end.wide);
    io("errors", end.errors);
    io("margin", end.margin);
}

void fields(auto& io, SweptLink& link)
{
    io("a", link.a);
    io("b", link.b);
    io("state", link.state);
    io("rate", link.rate);
    io("expected_rate", link.expectedRate);
    io.defaulted("rate_limited", link.rateLimited);
}

void fields(auto& io, SubnetSwept& swept)
{
    io("nodes", swept.nodes);
    io("links", swept.links);
    io("ports_found", swept.portsFound);
    io("ports_told", swept.portsTold);
    io("datagrams", swept.datagrams);
    io.defaulted("finished", swept.finished);
    io.defaulted("problem", swept.problem);
    io.defaulted("link_down", swept.linkDown);
    io("gaps", swept.gaps);
}

} // namespace lt::protocol
