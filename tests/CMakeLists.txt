find_package(GTest REQUIRED)
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# linktriage_test(NAME SOURCES... LINKS libraries... [LABEL label] [TIMEOUT seconds] [OWN_MAIN])
# A GoogleTest program NAME_test. CTest runs each case in a process of its own. Cases whose names
# start with Soak get the label soak.
function(linktriage_test name)
    cmake_parse_arguments(arg "OWN_MAIN" "LABEL;TIMEOUT" "LINKS" ${ARGN})
    if(NOT arg_LABEL)
        set(arg_LABEL unit)
    endif()
    if(NOT arg_TIMEOUT)
        set(arg_TIMEOUT 120)
    endif()
    set(alone OFF)
    if(arg_LABEL MATCHES rxe) # two emulated guests need the machine to themselves
        set(alone ON)
    endif()
    add_executable(${name}_test ${arg_UNPARSED_ARGUMENTS})
    # Optimising test code costs more time than it saves.
    target_compile_options(${name}_test PRIVATE -O0)
    target_link_libraries(${name}_test PRIVATE ${arg_LINKS} lt_support GTest::gmock)
    if(NOT arg_OWN_MAIN)
        target_link_libraries(${name}_test PRIVATE GTest::gtest_main)
    endif()
    # No test reads the settings of whoever runs it.
    set(isolated ENVIRONMENT XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/tests/no-settings)
    gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
        TEST_FILTER -Soak* PROPERTIES LABELS ${arg_LABEL} TIMEOUT ${arg_TIMEOUT} RUN_SERIAL ${alone} ${isolated})
    gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
        TEST_FILTER Soak* PROPERTIES LABELS soak TIMEOUT 1200 RUN_SERIAL ${alone} ${isolated})
endfunction()

add_subdirectory(support)
add_subdirectory(labs)
add_subdirectory(layers)
add_subdirectory(installer)

add_subdirectory(core)

add_subdirectory(ui)

add_subdirectory(end_to_end)
add_subdirectory(benchmarks)
add_subdirectory(fuzz)
