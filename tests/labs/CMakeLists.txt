linktriage_library(labs lab.cpp rxe_lab.cpp veth_lab.cpp PUBLIC lt_support)
target_compile_options(lt_labs PRIVATE -O0)

linktriage_test(labs labs_test.cpp LINKS lt_labs LABEL lab)
