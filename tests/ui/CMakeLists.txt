add_subdirectory(plots)
add_subdirectory(window)
