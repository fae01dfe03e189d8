linktriage_library(cluster link_table.cpp switch_map.cpp trouble_mark.cpp PUBLIC lt_survey lt_plots)
set_target_properties(lt_cluster PROPERTIES AUTOMOC ON)
