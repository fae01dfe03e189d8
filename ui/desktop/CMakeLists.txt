linktriage_library(desktop preferences.cpp sound.cpp stay_awake.cpp PUBLIC lt_base Qt6::Widgets PRIVATE Qt6::DBus)
