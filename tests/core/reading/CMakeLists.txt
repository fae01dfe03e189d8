linktriage_test(reading command_test.cpp damage_test.cpp layouts_test.cpp samples_test.cpp
    LINKS lt_reading lt_casefile)
add_dependencies(reading_test linktriage-cli)

# libFuzzer needs clang, so the script builds the target by itself.
find_program(CLANG_CXX clang++)
if(CLANG_CXX)
    add_test(NAME reading.fuzz COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.sh ${CMAKE_CURRENT_BINARY_DIR}/fuzz)
    set_tests_properties(reading.fuzz PROPERTIES LABELS soak TIMEOUT 1200)
endif()
