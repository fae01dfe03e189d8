find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME layers.IncludesRunOneWay
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/layers.py ${PROJECT_SOURCE_DIR})
add_test(NAME layers.PlantedBreachesAreFound
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)
set_tests_properties(layers.IncludesRunOneWay layers.PlantedBreachesAreFound PROPERTIES LABELS unit TIMEOUT 120)
