linktriage_test(latency explaining_test.cpp plan_test.cpp veth_test.cpp
    LINKS lt_latency lt_labs LABEL lab TIMEOUT 300)
add_dependencies(latency_test linktriage-cli linktriage-probe)
