linktriage_test(survey cluster_test.cpp hosts_test.cpp node_script_test.cpp ranking_test.cpp
    LINKS lt_survey lt_labs fmt::fmt LABEL lab TIMEOUT 300)
add_dependencies(survey_test linktriage-cli linktriage-probe)
