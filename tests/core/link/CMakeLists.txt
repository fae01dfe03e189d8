linktriage_test(link tally_test.cpp values_test.cpp LINKS lt_link)
