linktriage_library(labs lab.cpp rxe_lab.cpp veth_lab.cpp PUBLIC lt_support)

# Every program on a node loads the shims, so they are built without this build's flags, such as a sanitizer's.
foreach(name phy fabric)
    set(shim ${CMAKE_CURRENT_BINARY_DIR}/${name}-shim.so)
    add_custom_command(OUTPUT ${shim} DEPENDS ${name}-shim.c
        COMMAND ${CMAKE_CXX_COMPILER} -x c -O2 -Wall -Wextra -shared -fPIC -Wl,--as-needed -o ${shim}
                ${CMAKE_CURRENT_SOURCE_DIR}/${name}-shim.c -lm)
    add_custom_target(${name}_shim DEPENDS ${shim})
    add_dependencies(lt_labs ${name}_shim)
    string(TOUPPER ${name} capitals)
    target_compile_definitions(lt_labs PUBLIC LINKTRIAGE_${capitals}_SHIM="${shim}")
endforeach()

# The tests of running processes share this program, since every lab depends on that.
linktriage_test(labs labs_test.cpp ../support/process_test.cpp LINKS lt_labs LABEL lab)
