linktriage_library(latency
    sweep_result.cpp
    PUBLIC lt_rack
    PRIVATE lt_ssh fmt::fmt Threads::Threads)
