# The two programs as Windows knows them, and the tests that need no Linux beside them.
enable_language(RC)
target_link_libraries(lt_base PRIVATE ${INTL_ARCHIVE} ws2_32)
target_sources(lt_base PRIVATE core/base/windows/utf8_paths.cpp)
target_link_options(lt_base INTERFACE LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)

# For all that follows them, libintl.h renames snprintf, and curl.h makes macros of near and far.
set_source_files_properties(core/monitoring/http.cpp TARGET_DIRECTORY lt_monitoring
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(core/base/i18n.cpp TARGET_DIRECTORY lt_base PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# With the manifest, every narrow string that Windows gives or takes is UTF-8.
configure_file(${CMAKE_CURRENT_LIST_DIR}/linktriage.rc.in linktriage.rc @ONLY)
add_custom_command(OUTPUT linktriage.ico DEPENDS resources/linktriage.png VERBATIM
    COMMAND icotool --create --output linktriage.ico ${PROJECT_SOURCE_DIR}/resources/linktriage.png)
add_library(lt_resources OBJECT ${PROJECT_BINARY_DIR}/linktriage.rc linktriage.ico)
set_source_files_properties(${PROJECT_BINARY_DIR}/linktriage.rc PROPERTIES
    OBJECT_DEPENDS "${PROJECT_BINARY_DIR}/linktriage.ico;${CMAKE_CURRENT_LIST_DIR}/linktriage.manifest")
target_link_libraries(linktriage PRIVATE lt_resources)
target_link_libraries(linktriage-cli PRIVATE lt_resources)
target_link_options(linktriage-cli PRIVATE -l:CRT_glob.o) # Windows' shells leave *.ltcase to the program
set_target_properties(linktriage PROPERTIES WIN32_EXECUTABLE ON)
install(TARGETS linktriage linktriage-cli)

if(LINKTRIAGE_TESTS)
    add_subdirectory(tests/windows)
endif()
