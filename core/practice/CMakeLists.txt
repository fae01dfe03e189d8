linktriage_library(practice part_answers.cpp practice_rack.cpp practice_tools.cpp scenario.cpp simulated_link.cpp
    simulated_margin.cpp
    PUBLIC lt_diagnosis PRIVATE lt_datacheck lt_safety fmt::fmt)
