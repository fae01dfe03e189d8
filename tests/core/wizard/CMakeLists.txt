linktriage_test(wizard scenarios_test.cpp walk_test.cpp LINKS lt_wizard)
