linktriage_library(reading
    advice.cpp counter_findings.cpp explanation.cpp explanation_json.cpp explanation_text.cpp link_findings.cpp
    ports.cpp signal_findings.cpp
    PUBLIC lt_diagnosis lt_formats PRIVATE fmt::fmt)
