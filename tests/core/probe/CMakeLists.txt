linktriage_test(probe attribution_test.cpp interface_margin_test.cpp measuring_test.cpp ping_pong_test.cpp
    program_test.cpp sysfs_test.cpp
    LINKS lt_probe lt_labs)
add_dependencies(probe_test linktriage-probe)
