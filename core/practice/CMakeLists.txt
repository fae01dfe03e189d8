linktriage_library(practice practice_rack.cpp scenario.cpp simulated_link.cpp
    PUBLIC lt_diagnosis PRIVATE fmt::fmt)
