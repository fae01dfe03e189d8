linktriage_library(report link_diagram.cpp PUBLIC lt_casefile PRIVATE fmt::fmt)
