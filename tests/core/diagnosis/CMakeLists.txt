linktriage_test(diagnosis clues_test.cpp hidden_faults_test.cpp investigation_test.cpp judge_test.cpp port_ranking_test.cpp
    LINKS lt_random_link lt_sample_case)
