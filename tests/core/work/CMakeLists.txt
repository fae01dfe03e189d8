linktriage_test(work work_test.cpp LINKS lt_work lt_report lt_sample_case)
