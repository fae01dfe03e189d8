# `installer/bootstrap bench` runs every *_bench program.
add_executable(verdicts_bench verdicts_bench.cpp)
target_link_libraries(verdicts_bench PRIVATE lt_random_link lt_support fmt::fmt)
add_dependencies(verdicts_bench linktriage-cli)

add_executable(hidden_faults_bench hidden_faults_bench.cpp)
target_link_libraries(hidden_faults_bench PRIVATE lt_random_link lt_support fmt::fmt)
add_dependencies(hidden_faults_bench linktriage-cli)

add_executable(latency_bench latency_bench.cpp)
target_link_libraries(latency_bench PRIVATE lt_labs lt_latency lt_probe fmt::fmt)
add_dependencies(latency_bench linktriage-cli linktriage-probe)

add_executable(survey_bench survey_bench.cpp)
target_link_libraries(survey_bench PRIVATE lt_labs fmt::fmt)
add_dependencies(survey_bench linktriage-cli linktriage-probe)

add_executable(survey_table_bench survey_table_bench.cpp)
target_link_libraries(survey_table_bench PRIVATE lt_cluster fmt::fmt)

add_executable(long_case_bench long_case_bench.cpp)
target_link_libraries(long_case_bench PRIVATE lt_support lt_window fmt::fmt)

add_executable(sampling_bench sampling_bench.cpp)
target_link_libraries(sampling_bench PRIVATE lt_labs lt_protocol fmt::fmt)
add_dependencies(sampling_bench linktriage-probe)

add_executable(helpdesk_bench helpdesk_bench.cpp)
target_link_libraries(helpdesk_bench PRIVATE lt_labs lt_sharing fmt::fmt)

add_executable(history_bench history_bench.cpp)
target_link_libraries(history_bench PRIVATE lt_records lt_support fmt::fmt)

add_executable(workbench_bench workbench_bench.cpp)
target_link_libraries(workbench_bench PRIVATE lt_labs lt_window fmt::fmt)
add_dependencies(workbench_bench linktriage-probe)
# The window looks for the probe beside the running program.
add_custom_command(TARGET workbench_bench POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE:linktriage-probe>
            $<TARGET_FILE_DIR:workbench_bench>/linktriage-probe)
