linktriage_test(casefile case_file_test.cpp port_details_test.cpp site_settings_test.cpp
    LINKS lt_sample_case lt_casefile)
