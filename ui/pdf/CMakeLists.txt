pkg_check_modules(qrcodegencpp REQUIRED IMPORTED_TARGET qrcodegencpp)

linktriage_library(pdf
    bag_label.cpp figures.cpp page_flow.cpp pdf_file.cpp photos.cpp report_pages.cpp save_report.cpp summary_sheet.cpp
    shipment_pages.cpp table_layout.cpp
    PUBLIC lt_report Qt6::Gui PRIVATE lt_plots PkgConfig::qrcodegencpp)
