linktriage_library(records case_summary.cpp condemned.cpp csv.cpp case_index.cpp index_file.cpp inventory.cpp inventory_file.cpp inventory_header.cpp words.cpp
    repeats.cpp return_state.cpp returns.cpp
    PUBLIC lt_casefile PRIVATE fmt::fmt simdjson::simdjson)

# The inventory's workbooks. Debian's liborcus drops text that is stored in the cells, and its FreeXL has no .xlsx.
pkg_check_modules(workbook REQUIRED IMPORTED_TARGET libzip pugixml)
target_sources(lt_records PRIVATE netbox.cpp workbook.cpp)
target_link_libraries(lt_records PRIVATE PkgConfig::workbook)
