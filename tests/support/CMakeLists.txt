linktriage_library(support process.cpp scratch_dir.cpp PUBLIC lt_base)
target_compile_definitions(lt_support PUBLIC
    LINKTRIAGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    LINKTRIAGE_BIN_DIR="${PROJECT_BINARY_DIR}/bin")

linktriage_library(sample_case sample_case.cpp PUBLIC lt_casefile)

linktriage_library(scripted_technician scripted_technician.cpp PUBLIC lt_labs lt_casefile PRIVATE fmt::fmt)

linktriage_library(random_link hidden_fault_link.cpp random_link.cpp PUBLIC lt_diagnosis)

linktriage_library(phone_technician phone_technician.cpp PUBLIC lt_casefile)
