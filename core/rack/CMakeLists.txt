pkg_check_modules(libcrypto REQUIRED IMPORTED_TARGET libcrypto)

linktriage_library(rack
    coordinator.cpp coordinator_abilities.cpp far_source.cpp node_rack.cpp probe_channel.cpp probe_install.cpp
    route.cpp tool_runner.cpp traffic_control.cpp
    PUBLIC lt_link lt_protocol
    PRIVATE lt_ssh PkgConfig::libcrypto fmt::fmt Threads::Threads)
