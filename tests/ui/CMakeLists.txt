add_subdirectory(plots)
