linktriage_library(safety close_out.cpp concerns.cpp counter_clearing.cpp node_use.cpp other_links.cpp
    PUBLIC lt_casefile PRIVATE lt_nodetools lt_ssh fmt::fmt)
