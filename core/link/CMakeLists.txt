linktriage_library(link counters.cpp description.cpp latency.cpp latency_text.cpp parts.cpp port.cpp second.cpp tally.cpp
    PUBLIC lt_base)
