# `installer/bootstrap bench` runs every *_bench program.
add_executable(verdicts_bench verdicts_bench.cpp)
target_link_libraries(verdicts_bench PRIVATE lt_random_link lt_support fmt::fmt)
add_dependencies(verdicts_bench linktriage-cli)
