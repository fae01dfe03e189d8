linktriage_test(sharing sharing_test.cpp LINKS lt_labs lt_sharing LABEL lab TIMEOUT 300)
