# Few nodes have libibmad, so it is linked in. libibverbs must be the node's own, to match its
# providers, and is loaded at run time.
find_library(IBMAD_ARCHIVE libibmad.a REQUIRED)
find_library(IBUMAD_ARCHIVE libibumad.a REQUIRED)

linktriage_library(probe
    admission.cpp attribution.cpp capture.cpp datagram_port.cpp datagram_wire.cpp port_finder.cpp far_end.cpp fec_netlink.cpp echo_responder.cpp
    host_evidence.cpp inspection.cpp interface_margin.cpp latency_recorder.cpp leader.cpp local_port.cpp loss.cpp
    management.cpp margin_layouts.cpp margin_query.cpp margin_steps.cpp network.cpp path_counters.cpp
    payload.cpp pinger.cpp placement.cpp remote_port.cpp server.cpp subnet_sweep.cpp subnet_walk.cpp
    switch_scan.cpp sysfs.cpp sysfs_counters.cpp tcp_connection.cpp tcp_transport.cpp
    traffic.cpp transport.cpp verbs_library.cpp verbs_transport.cpp watcher.cpp witness.cpp
    PUBLIC lt_protocol
    PRIVATE ${IBMAD_ARCHIVE} ${IBUMAD_ARCHIVE} Threads::Threads ${CMAKE_DL_LIBS})
