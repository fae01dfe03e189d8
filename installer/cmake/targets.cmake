# linktriage_library(NAME SOURCES... [PUBLIC libraries...] [PRIVATE libraries...])
# One static library a folder, called lt_NAME. Headers are included as "folder/file.h".
function(linktriage_library name)
    cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
    add_library(lt_${name} STATIC ${arg_UNPARSED_ARGUMENTS})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH include_root)
    target_include_directories(lt_${name} PUBLIC ${include_root})
    target_link_libraries(lt_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# linktriage_embed(TARGET NAME FILE)
# Compiles FILE's text into TARGET: `#include "NAME.inc"` yields it as a string literal.
function(linktriage_embed target name file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} content)
    file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
