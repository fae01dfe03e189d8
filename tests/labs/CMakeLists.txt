linktriage_library(labs lab.cpp rxe_lab.cpp veth_lab.cpp PUBLIC lt_support)

linktriage_test(labs labs_test.cpp LINKS lt_labs LABEL lab)
