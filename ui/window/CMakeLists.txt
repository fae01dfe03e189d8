linktriage_library(window
    case_opening.cpp case_sharing.cpp case_view.cpp counter_hints.cpp cues.cpp follow_panel.cpp follow_view.cpp
    help.cpp helpdesk_panel.cpp job_view.cpp leaving.cpp look.cpp main_window.cpp main_window_work.cpp
    open_case.cpp practice_bench.cpp
    practice_panel.cpp rack_aids.cpp screen_fit.cpp share_panel.cpp side_bar.cpp style.cpp touch_scrolling.cpp
    workbench.cpp workspace.cpp
    PUBLIC lt_desktop lt_pages)
set_target_properties(lt_window PROPERTIES AUTOMOC ON)

set(look chevron.png large-type.qss linktriage.png style.qss tick.png)
list(TRANSFORM look PREPEND ${PROJECT_SOURCE_DIR}/resources/)
qt_add_resources(lt_window look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${look})

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md
     ${PROJECT_SOURCE_DIR}/docs/images/*.png)
qt_add_resources(lt_window manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
