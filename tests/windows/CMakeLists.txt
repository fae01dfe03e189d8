# The core's tests that need no Linux program beside them. installer/windows/check runs them.
find_package(GTest REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_compile_options(-O0)

set(support hidden_fault_link phone_technician random_link sample_case scratch_dir)
list(TRANSFORM support REPLACE ".+" "../support/\\0.cpp")
linktriage_library(support ${support} PUBLIC lt_wizard lt_reading lt_work GTest::gmock)
target_compile_definitions(lt_support PUBLIC LINKTRIAGE_SOURCE_DIR="Z:${PROJECT_SOURCE_DIR}")

# windows_test(FOLDER [LEFT_OUT...]): the tests of tests/core/FOLDER, except those files.
function(windows_test folder)
    file(GLOB sources CONFIGURE_DEPENDS ../core/${folder}/*_test.cpp)
    foreach(name ${ARGN})
        list(FILTER sources EXCLUDE REGEX "/${name}_test.cpp$")
    endforeach()
    add_executable(${folder}_test ${sources})
    target_link_libraries(${folder}_test PRIVATE GTest::gmock_main lt_support lt_resources)
    add_dependencies(tests ${folder}_test)
endfunction()

add_executable(openssh_stand_in openssh_stand_in.cpp)
target_link_libraries(openssh_stand_in PRIVATE lt_base lt_resources)

add_custom_target(tests DEPENDS openssh_stand_in)
windows_test(base)
windows_test(link)
windows_test(protocol)
windows_test(casefile)
windows_test(diagnosis)
windows_test(reading command next_steps)
windows_test(records inventory)
windows_test(report formats)
windows_test(survey cluster hosts node_script)
windows_test(switches snmp)
windows_test(wizard)
set_target_properties(wizard_test PROPERTIES UNITY_BUILD_BATCH_SIZE 6) # more is too much for one object file
windows_test(work)
