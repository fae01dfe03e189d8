pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

linktriage_library(report
    hardware_tables.cpp link_diagram.cpp paperwork.cpp parts_to_return.cpp readings_csv.cpp report.cpp
    report_json.cpp report_text.cpp tables.cpp traffic_tables.cpp zip_archive.cpp
    PUBLIC lt_casefile lt_datacheck PRIVATE fmt::fmt PkgConfig::libzip)
