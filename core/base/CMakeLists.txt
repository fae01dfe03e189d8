linktriage_library(base clock.cpp csv.cpp files.cpp i18n.cpp json.cpp text.cpp
    PUBLIC tl::expected nlohmann_json::nlohmann_json)
target_compile_definitions(lt_base PUBLIC LINKTRIAGE_VERSION="${PROJECT_VERSION}")
