# shellcheck shell=sh disable=SC2015,SC2154 # inspect, in remote_shell.cpp, sets mode, links and owner
# The technician's side of a shared folder; docs/helpdesk.md has its layout. The folder's own rights
# decide who gets in, so what it holds needs none of its own.

# prepare PARENT NAME u|g WHO: prints the folder's path, then the mirror's checksum and size.
prepare() {
    mkdir -p -- "$1" 2>/dev/null && cd -P -- "$1" 2>/dev/null || { refuse no-parent "$1"; return; }
    folder=${PWD%/}/$2
    [ -e "$2" ] || mkdir -m 700 -- "$2" 2>/dev/null || { refuse not-made "$folder"; return; }
    # In a place like /tmp, anyone may have put a folder or a link there first.
    cd -P -- "./$2" 2>/dev/null && [ "$PWD" = "$folder" ] && inspect . && [ "$owner" = "$(id -u)" ] ||
        { refuse not-ours "$folder"; return; }
    # Setting the rights anew would lock the helpdesk out for a moment.
    [ "$(cat audience 2>/dev/null)" = "$3:$4" ] || { admit "$3" "$4" && printf '%s\n' "$3:$4" >audience; } || return
    [ -d inbox ] || mkdir inbox || return 1
    chmod 1777 inbox && : >>case.ltcase || return 1
    # A shell from a lost connection may yet append to the mirror, so it is left with the old file.
    cp case.ltcase "new.$$" && mv -f "new.$$" case.ltcase && command exec 3>>case.ltcase || return 1
    printf '%s\n' "$folder"
    cksum <case.ltcase
}

admit() {
    rm -f audience && chmod 700 . || return 1
    setfacl -b . 2>/dev/null
    inspect .
    case $mode in *+)
        refuse inherited-rights "$folder"
        return ;;
    esac
    if [ "$1" = u ] && [ "$2" = "$(id -un)" ]; then return 0; fi
    if [ "$1" = g ] && chgrp -- "$2" . 2>/dev/null; then chmod 750 . || return 1; return 0; fi
    if setfacl -m "$1:$2:rx" . 2>/dev/null; then return 0; fi
    withdraw
    if [ "$1" = u ] && ! id -u -- "$2" >/dev/null 2>&1; then
        refuse no-user "$2"
    elif [ "$1" = u ]; then
        refuse no-access-lists
    else
        refuse no-group "$2" "$(id -Gn)"
    fi
}

start_over() { : >case.ltcase; }

# exchange BYTES STANDING: appends to the mirror, replaces the standing unless that is empty, and
# prints up to 16 messages as three lines each: name, author, content.
exchange() {
    [ -f case.ltcase ] || { echo 'it was removed.'; return 1; }
    printf %s "$1" >&3 || return 1
    [ -z "$2" ] || { printf '%s\n' "$2" >"new.$$" && mv -f "new.$$" standing; } || return 1
    count=0
    for file in inbox/*.msg; do
        [ -e "$file" ] || [ -h "$file" ] || continue
        [ $((count += 1)) -le 16 ] || break
        # The owner is the author only of a plain file that nobody else could have written or linked here.
        inspect "$file"
        case ${file%.msg} in inbox/*[!0-9a-f]*) mode= ;; esac
        case $links$mode in
            1-????-??-? | 1-????-??-?.)
                printf '%s\n%s\n' "${file#inbox/}" "$(owner_name "$file")"
                as_line "$file" ;;
            *) discard "${file#inbox/}" ;;
        esac
    done
}

discard() {
    for name; do rm -rf -- "inbox/$name" 2>/dev/null || mv -- "inbox/$name" "inbox/$name.$$"; done
    return 0
}

withdraw() { cd .. && rm -rf -- "$folder"; }
