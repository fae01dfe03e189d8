linktriage_test(records history_test.cpp inventory_test.cpp LINKS lt_records lt_sample_case)
linktriage_test(returns returns_test.cpp LINKS lt_records lt_sample_case)
