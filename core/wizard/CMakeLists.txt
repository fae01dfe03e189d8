linktriage_library(wizard
    data_checker.cpp handling.cpp practice_session.cpp reasoning.cpp recorder.cpp steps.cpp stock.cpp
    trial_text.cpp verdict_text.cpp walk.cpp wizard.cpp
    PUBLIC lt_casefile lt_practice lt_rack PRIVATE lt_datacheck fmt::fmt)
