linktriage_test(link expected_rate_test.cpp port_label_test.cpp tally_test.cpp values_test.cpp LINKS lt_link)
