linktriage_library(labs lab.cpp rxe_lab.cpp veth_lab.cpp PUBLIC lt_support)

# Every program on a node loads the shim, so it is built without this build's flags, such as a sanitizer's.
set(shim ${CMAKE_CURRENT_BINARY_DIR}/phy-shim.so)
add_custom_command(OUTPUT ${shim} DEPENDS phy-shim.c
    COMMAND ${CMAKE_CXX_COMPILER} -x c -O2 -Wall -Wextra -shared -fPIC -Wl,--as-needed -o ${shim}
            ${CMAKE_CURRENT_SOURCE_DIR}/phy-shim.c -lm)
add_custom_target(phy_shim DEPENDS ${shim})
add_dependencies(lt_labs phy_shim)
target_compile_definitions(lt_labs PUBLIC LINKTRIAGE_PHY_SHIM="${shim}")

# The tests of running processes share this program, since every lab depends on that.
linktriage_test(labs labs_test.cpp ../support/process_test.cpp LINKS lt_labs LABEL lab)
