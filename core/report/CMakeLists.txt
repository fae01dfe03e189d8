pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(xlsxwriter REQUIRED IMPORTED_TARGET xlsxwriter)

linktriage_library(report
    case_masking.cpp causes.cpp enclosures.cpp hardware_tables.cpp link_diagram.cpp masker.cpp network_text.cpp
    outgoing_case.cpp paperwork.cpp parts_to_return.cpp phrases.cpp readings_csv.cpp report.cpp
    report_json.cpp report_text.cpp site_details.cpp tables.cpp templates.cpp timeline.cpp traffic_tables.cpp
    journal_line.cpp link_check.cpp local_paths.cpp margin_tables.cpp trial_rows.cpp trials_table.cpp zip_archive.cpp
    returns_sheet.cpp shipment.cpp symptom.cpp
    PUBLIC lt_casefile lt_datacheck lt_records lt_safety PRIVATE fmt::fmt PkgConfig::libzip PkgConfig::xlsxwriter)
linktriage_embed(lt_report report_schema ${PROJECT_SOURCE_DIR}/resources/report.schema.json)
foreach(id general cornelis dell hpe lenovo nvidia)
    linktriage_embed(lt_report template_${id} ${PROJECT_SOURCE_DIR}/resources/templates/${id}.json)
endforeach()
