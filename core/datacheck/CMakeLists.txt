linktriage_library(datacheck mpi_check.cpp mpi_library.cpp mpi_scripts.cpp PUBLIC lt_link PRIVATE fmt::fmt)
linktriage_embed(lt_datacheck mpi_datatype_check ${PROJECT_SOURCE_DIR}/resources/mpi_datatype_check.c)
