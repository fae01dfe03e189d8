linktriage_test(report report_test.cpp formats_test.cpp link_diagram_test.cpp masking_test.cpp
    site_details_test.cpp templates_test.cpp LINKS lt_report lt_sample_case)
