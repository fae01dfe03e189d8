linktriage_library(casefile case_file.cpp case_record.cpp event_codec.cpp naming.cpp site_settings.cpp
    PUBLIC lt_diagnosis PRIVATE fmt::fmt)
linktriage_embed(lt_casefile limits ${PROJECT_SOURCE_DIR}/resources/limits.json)
