linktriage_library(wizard
    counter_clearer.cpp data_checker.cpp handling.cpp inspection.cpp practice_session.cpp reasoning.cpp recorder.cpp
    safety_watch.cpp stated_readings.cpp steps.cpp stock.cpp tool_runs.cpp trial_text.cpp verdict_text.cpp walk.cpp
    walk_checks.cpp wizard.cpp
    PUBLIC lt_casefile lt_practice lt_rack lt_safety PRIVATE lt_datacheck lt_nodetools fmt::fmt)
