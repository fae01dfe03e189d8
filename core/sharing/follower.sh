# shellcheck shell=sh disable=SC2015
# The helpdesk's side of a shared folder.

# enter FOLDER: prints who shares it.
enter() {
    cd -- "$1" 2>/dev/null || { refuse not-entered "$1" "$(id -un)"; return; }
    [ -f case.ltcase ] && [ ! -h inbox ] || { refuse no-case "$1"; return; }
    inspect .
    owner_name .
}

# fetch POSITION: prints the standing as a line, then up to 1 MiB of the mirror from that byte on.
fetch() {
    [ -f case.ltcase ] || { refuse withdrawn; return; }
    as_line standing
    tail -c "+$1" case.ltcase 2>/dev/null | dd bs=4096 count=256 2>/dev/null
}

# post NAME CONTENT: the message appears whole or not at all.
post() {
    rm -f "inbox/$1.new" && (set -C && printf '%s\n' "$2" >"inbox/$1.new") &&
        mv -f "inbox/$1.new" "inbox/$1.msg" || return 1
}
