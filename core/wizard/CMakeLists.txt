linktriage_library(wizard
    counter_clearer.cpp data_checker.cpp handling.cpp inspection.cpp phone_readings.cpp phone_steps.cpp
    practice_session.cpp reasoning.cpp recorder.cpp requests.cpp safety_watch.cpp serials.cpp
    site_watch.cpp stated_readings.cpp steps.cpp stock.cpp tool_runs.cpp trial_text.cpp verdict_text.cpp
    walk.cpp walk_by_phone.cpp walk_checks.cpp walk_trials.cpp wizard.cpp wizard_helpdesk.cpp
    wizard_status.cpp
    PUBLIC lt_casefile lt_practice lt_rack lt_records lt_safety lt_sharing PRIVATE lt_datacheck lt_nodetools fmt::fmt)
