#!/bin/sh
# Starts the program of this name in the portable folder. A symbolic link to this file works too.
self=$(readlink -f -- "$0")
top=${self%/*/*}
export FONTCONFIG_FILE="$top/share/linktriage/fonts.conf"
# The bundled libcurl doesn't know where this system keeps the authorities that it trusts.
for authorities in /etc/pki/tls/certs/ca-bundle.crt /etc/ssl/certs/ca-certificates.crt /etc/ssl/ca-bundle.pem; do
    [ ! -r "$authorities" ] || export SSL_CERT_FILE="${SSL_CERT_FILE:-$authorities}"
done
# Nor does the bundled CUPS know where the printers are listed.
export CUPS_SERVERROOT="${CUPS_SERVERROOT:-/etc/cups}"
if [ -S /run/cups/cups.sock ] && ! grep -qsi '^ServerName' /etc/cups/client.conf ~/.cups/client.conf; then
    export CUPS_SERVER="${CUPS_SERVER:-/run/cups/cups.sock}"
fi
# Plugins of the laptop's own Qt don't fit this one.
unset QT_PLUGIN_PATH QT_QPA_PLATFORM_PLUGIN_PATH
exec "$top/lib/${self##*/}" "$@"
