find_package(CLI11 REQUIRED)

add_executable(linktriage main.cpp)
target_link_libraries(linktriage PRIVATE lt_window CLI11::CLI11)
