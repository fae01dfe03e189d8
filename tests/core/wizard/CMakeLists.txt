linktriage_test(wizard other_causes_test.cpp parts_test.cpp safety_test.cpp scenarios_test.cpp walk_test.cpp
    LINKS lt_wizard lt_report)
