linktriage_test(datacheck mpi_check_test.cpp LINKS lt_datacheck)
