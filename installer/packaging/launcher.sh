#!/bin/sh
# Starts the program of this name in the portable folder. A symbolic link to this file works too.
self=$(readlink -f -- "$0")
top=${self%/*/*}
export FONTCONFIG_FILE="$top/share/linktriage/fonts.conf"
# Plugins of the laptop's own Qt don't fit this one.
unset QT_PLUGIN_PATH QT_QPA_PLATFORM_PLUGIN_PATH
exec "$top/lib/${self##*/}" "$@"
