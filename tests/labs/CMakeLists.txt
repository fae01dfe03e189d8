linktriage_library(labs lab.cpp rxe_lab.cpp veth_lab.cpp PUBLIC lt_support)

# The tests of running processes share this program, since every lab depends on that.
linktriage_test(labs labs_test.cpp ../support/process_test.cpp LINKS lt_labs LABEL lab)
