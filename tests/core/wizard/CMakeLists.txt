linktriage_test(wizard acceptance_test.cpp corrections_test.cpp helpdesk_test.cpp history_test.cpp watch_test.cpp
    side_by_side_test.cpp
    other_causes_test.cpp parts_test.cpp phone_test.cpp speed_test.cpp
    safety_test.cpp scenarios_test.cpp site_records_test.cpp slips_test.cpp typed_readings_test.cpp walk_test.cpp
    LINKS lt_wizard lt_phone_technician lt_report)
