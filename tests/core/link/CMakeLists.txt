linktriage_test(link port_label_test.cpp tally_test.cpp values_test.cpp LINKS lt_link)
