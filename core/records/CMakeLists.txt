linktriage_library(records case_summary.cpp condemned.cpp csv.cpp history.cpp inventory.cpp inventory_file.cpp words.cpp
    PUBLIC lt_casefile PRIVATE fmt::fmt)
