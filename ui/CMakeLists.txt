# One library a folder; none of core/ links Qt.
add_subdirectory(desktop)
add_subdirectory(plots)
add_subdirectory(cluster)
add_subdirectory(pdf)
add_subdirectory(pages)
add_subdirectory(window)
