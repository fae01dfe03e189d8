linktriage_test(casefile case_file_test.cpp LINKS lt_sample_case lt_casefile)
