linktriage_library(sharing
    address.cpp case_lister.cpp case_subscriber.cpp share_connection.cpp refusals.cpp remote_shell.cpp sharer.cpp wire.cpp
    PUBLIC lt_casefile lt_rack lt_ssh PRIVATE fmt::fmt)
linktriage_embed(lt_sharing sharer_script ${CMAKE_CURRENT_SOURCE_DIR}/sharer.sh)
linktriage_embed(lt_sharing follower_script ${CMAKE_CURRENT_SOURCE_DIR}/follower.sh)
linktriage_embed(lt_sharing lister_script ${CMAKE_CURRENT_SOURCE_DIR}/lister.sh)
