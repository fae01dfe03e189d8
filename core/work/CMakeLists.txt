pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
linktriage_library(work common_suspects.cpp intake.cpp shift_file.cpp work_list.cpp work_rows.cpp
    PUBLIC lt_reading lt_records lt_survey PRIVATE lt_report lt_safety fmt::fmt PkgConfig::libzip)
