linktriage_library(casefile case_record.cpp naming.cpp PUBLIC lt_diagnosis PRIVATE fmt::fmt)
