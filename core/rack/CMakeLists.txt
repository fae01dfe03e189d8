add_library(lt_rack INTERFACE)
target_link_libraries(lt_rack INTERFACE lt_link)
