linktriage_library(protocol codec.cpp lines.cpp messages.cpp PUBLIC lt_link)
