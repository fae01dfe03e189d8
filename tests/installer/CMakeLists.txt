add_test(NAME installer.ManualAndCompletionKnowEveryOption
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(installer.ManualAndCompletionKnowEveryOption PROPERTIES LABELS unit TIMEOUT 120)
