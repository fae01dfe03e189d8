# Few nodes have libibmad, so it is linked in. libibverbs must be the node's own, to match its
# providers, and is loaded at run time.
find_library(IBMAD_ARCHIVE libibmad.a REQUIRED)
find_library(IBUMAD_ARCHIVE libibumad.a REQUIRED)

linktriage_library(probe
    expected_rate.cpp far_end.cpp latency_recorder.cpp local_port.cpp loss.cpp management.cpp ping_pong.cpp
    server.cpp switch_scan.cpp sysfs.cpp sysfs_counters.cpp traffic.cpp verbs_library.cpp verbs_transport.cpp
    watcher.cpp witness.cpp
    PUBLIC lt_protocol
    PRIVATE ${IBMAD_ARCHIVE} ${IBUMAD_ARCHIVE} Threads::Threads ${CMAKE_DL_LIBS})
