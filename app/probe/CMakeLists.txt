add_executable(linktriage-probe main.cpp)
target_link_libraries(linktriage-probe PRIVATE lt_probe)
# It runs on nodes that have nothing but a C library and libgcc_s, whose static form would ask for glibc
# 2.35. The InfiniBand simulator's preloaded library
# must call this program's copies of the two umad functions.
target_link_options(linktriage-probe PRIVATE
    -static-libstdc++
    LINKER:--gc-sections
    LINKER:--export-dynamic-symbol=umad_size,--export-dynamic-symbol=umad_get_mad
    $<$<CONFIG:Release,MinSizeRel>:-s>)
