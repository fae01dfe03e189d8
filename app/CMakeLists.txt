add_subdirectory(probe)

if(LINKTRIAGE_DESKTOP)
    add_subdirectory(cli)
    add_subdirectory(window)
endif()
