linktriage_test(probe measuring_test.cpp program_test.cpp sysfs_test.cpp LINKS lt_probe)
add_dependencies(probe_test linktriage-probe)
