linktriage_test(ssh command_test.cpp connect_test.cpp host_key_test.cpp login_test.cpp
    certificate_test.cpp jump_test.cpp pool_test.cpp
    LINKS lt_ssh lt_labs fmt::fmt LABEL lab TIMEOUT 300)
