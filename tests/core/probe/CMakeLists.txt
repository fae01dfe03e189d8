linktriage_test(probe attribution_test.cpp measuring_test.cpp ping_pong_test.cpp program_test.cpp sysfs_test.cpp
    LINKS lt_probe)
add_dependencies(probe_test linktriage-probe)
