linktriage_library(diagnosis
    aligning.cpp belief.cpp candidates.cpp clues.cpp drops.cpp fault_model.cpp forecast.cpp investigation.cpp
    judge.cpp kit.cpp limits.cpp margin_fit.cpp other_causes.cpp planner.cpp port_ranking.cpp priors.cpp
    settings.cpp speed.cpp trial_fit.cpp trial_log.cpp truths.cpp watch_plan.cpp
    PUBLIC lt_link)
# Weighing is arithmetic in tight loops, and too slow to test without the optimiser.
target_compile_options(lt_diagnosis PRIVATE -O3)
