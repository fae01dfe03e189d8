add_subdirectory(report)

add_subdirectory(ssh)
add_subdirectory(protocol)
add_subdirectory(probe)
add_subdirectory(rack)
