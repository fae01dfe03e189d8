linktriage_library(pdf page_flow.cpp report_pdf.cpp save_report.cpp table_layout.cpp
    PUBLIC lt_report PRIVATE lt_plots)
