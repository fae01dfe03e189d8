linktriage_test(rack coordinator_test.cpp ibsim_test.cpp tool_test.cpp fault_test.cpp margin_test.cpp
    probe_files_test.cpp quirks_test.cpp source_picker_test.cpp sudo_test.cpp
    LINKS lt_rack lt_labs LABEL lab TIMEOUT 300)
linktriage_test(rack_rxe rxe_test.cpp LINKS lt_latency lt_labs LABEL rxe TIMEOUT 900)
add_dependencies(rack_test linktriage-cli linktriage-probe)
add_dependencies(rack_rxe_test linktriage-probe)
