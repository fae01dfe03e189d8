linktriage_test(sharing address_test.cpp sharing_test.cpp wire_test.cpp
    LINKS lt_labs lt_sharing LABEL lab TIMEOUT 300)
