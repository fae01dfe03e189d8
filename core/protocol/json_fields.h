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
}

void fields(auto& io, EndReadings& end)
{
    io("origin", end.origin);
    io("readings", end.readings);
}

void fields(auto& io, QueuePairAddress& address)
{
    io("number", address.number);
    io("first_packet", address.firstPacket);
    io("lid", address.lid);
    io("gid", address.gid);
    io("mtu_bytes", address.mtuBytes);
}

void fields(auto& /*io*/, Heartbeat& /*message*/) {}

void fields(auto& io, ListPorts& list)
{
    io.defaulted("brief", list.brief);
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
}

void fields(auto& io, OpenTraffic& open)
{
    io("run", open.run);
    io("port", open.port);
    io("gid_index", open.gidIndex);
}

void fields(auto& io, StartTraffic& start)
{
    io("run", start.run);
    io("remote", start.remote);
    io("leads", start.leads);
    io("count_loss", start.countLoss);
    io("thresholds_ns", start.thresholds);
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
}

void fields(auto& io, TrafficOpened& opened)
{
    io("run", opened.run);
    io("address", opened.address);
}

void fields(auto& io, TrafficStarted& started)
{
    io("run", started.run);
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
}

void fields(auto& io, Loss& loss)
{
    io("run", loss.run);
    io("packets", loss.packets);
}

} // namespace lt::protocol
