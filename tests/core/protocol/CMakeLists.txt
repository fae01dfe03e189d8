linktriage_test(protocol protocol_test.cpp LINKS lt_protocol)
