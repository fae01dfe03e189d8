linktriage_test(base base_test.cpp LINKS lt_base)
