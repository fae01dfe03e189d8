include(GNUInstallDirs)

# linktriage_install(PROGRAM SUMMARY): into bin, with a manual page made from its --help.
function(linktriage_install program summary)
    set(script ${PROJECT_SOURCE_DIR}/installer/cmake/man-page.sh)
    set(page ${PROJECT_BINARY_DIR}/${program}.1)
    install(TARGETS ${program})
    if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
        return()
    endif()
    add_custom_command(OUTPUT ${page} DEPENDS ${program} ${script} VERBATIM
        COMMAND ${script} ${page} ${summary} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${program}>)
    add_custom_target(${program}-manual ALL DEPENDS ${page})
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()

if(NOT LINKTRIAGE_DESKTOP)
    linktriage_install(linktriage-probe "read a node's fabric ports for LinkTriage")
    return()
endif()

linktriage_install(linktriage "find the faulty part of a cluster link, in a window")
linktriage_install(linktriage-cli "find the faulty part of a cluster link, in a terminal or a script")
# The programs look here, whatever a distribution calls its libexec.
install(TARGETS linktriage-probe DESTINATION libexec/linktriage/probes/${CMAKE_SYSTEM_PROCESSOR})

set(share ${CMAKE_INSTALL_DATADIR})
install(FILES resources/desktop/linktriage.desktop DESTINATION ${share}/applications)
install(FILES resources/desktop/linktriage.xml DESTINATION ${share}/mime/packages)
install(FILES resources/desktop/org.linktriage.linktriage.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES resources/linktriage.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES resources/linktriage.png DESTINATION ${share}/icons/hicolor/128x128/apps)
foreach(program linktriage linktriage-cli)
    install(FILES resources/desktop/completion.bash DESTINATION ${share}/bash-completion/completions
            RENAME ${program})
endforeach()
install(FILES README.md DESTINATION ${share}/doc/linktriage)
install(DIRECTORY docs DESTINATION ${share}/doc/linktriage)
