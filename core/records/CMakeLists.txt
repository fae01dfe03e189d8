linktriage_library(records case_summary.cpp condemned.cpp csv.cpp case_index.cpp index_file.cpp inventory.cpp inventory_file.cpp inventory_header.cpp words.cpp
    repeats.cpp return_state.cpp returns.cpp
    PUBLIC lt_casefile PRIVATE fmt::fmt simdjson::simdjson)
