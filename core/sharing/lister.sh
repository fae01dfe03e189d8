# shellcheck shell=sh disable=SC2015,SC2012
# The list of shared cases. Anyone may have made the folders, under any name and with anything in them.

readable() { [ -f "$1/case.ltcase" ] && [ ! -h "$1/case.ltcase" ] && [ -r "$1/case.ltcase" ]; }

# enter PARENT
enter() { cd -- "$1" 2>/dev/null && [ -r . ] || refuse not-listed "$1" "$(id -un)"; }

# list: prints the names of the cases that this login may read, the latest first; "." where it is in one.
list() {
    if readable .; then echo .; return 0; fi
    for name in linktriage-*; do
        case $name in *[!A-Za-z0-9-]*) continue ;; esac
        [ ! -h "$name" ] && readable "$name" && printf '%s\n' "$name"
    done | xargs sh -c '[ $# = 0 ] || ls -td -- "$@"' sh 2>/dev/null
    return 0
}

# outline NAME: prints the owner, "live" if the standing is fresh, then up to 1 MiB of the case without its
# bulky lines. Nothing where the case has gone.
outline() {
    readable "$1" || return 0
    inspect "$1"
    printf '%s\n%s\n' "$(owner_name "$1")" "$(find "$1/standing" -prune -mmin -1 -exec echo live \; 2>/dev/null)"
    {
        dd if="$1/case.ltcase" bs=65536 count=4096 |
            grep -vE '^[{]"event":"(second|latency|counters|link|tool|photo|message)",' |
            dd obs=4096 | dd bs=4096 count=256
    } 2>/dev/null
    return 0
}
