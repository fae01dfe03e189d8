# Completion for linktriage and linktriage-cli. It reads their --help, so it knows what they know.
# shellcheck shell=bash

# The first word of each entry under a heading of the help on standard input.
_linktriage_entries() { sed -n "/^$1:/,/^\$/s/^  \([^ ][^ ]*\).*/\1/p" | tr , '\n'; }

_linktriage()
{
    local cur prev words cword word help kind choices command=("$1")
    _init_completion || return
    help=$("$1" --help 2>/dev/null) || return
    for word in "${words[@]:1:cword-1}"; do
        if _linktriage_entries Subcommands <<<"$help" | grep -qxF -- "$word"; then
            command+=("$word")
            help=$("${command[@]}" --help)
        fi
    done

    # What the option before takes, or else the command's own arguments.
    kind=$(prev=$prev awk -F '  +' '/^  -/ && match($2, " ") &&
        index("," substr($2, 1, RSTART - 1) ",", "," ENVIRON["prev"] ",") { print substr($2, RSTART + 1) }' <<<"$help")
    kind=${kind%%Needs:*} kind=${kind%%Excludes:*}
    [[ $kind ]] || kind=$(sed -n -e 's/^Usage: //p' -e '/^Positionals:/,/^$/p' <<<"$help" | grep -oE '[A-Z]{4,}')

    if [[ $cur == -* ]]; then
        choices=$(_linktriage_entries '[A-Z].*' <<<"$help" | grep '^-')
    elif [[ $kind == *'{'* ]]; then
        choices=${kind#*\{} choices=${choices%%\}*} choices=${choices//,/ }
    elif [[ $kind == *SCENARIO* ]]; then
        choices=$("${1%-cli}-cli" diagnose --help | sed -n 's/.*practice rack: //p' | sed 's/,\| or / /g')
    elif [[ $kind == *SUBCOMMAND* ]]; then
        choices=$(_linktriage_entries Subcommands <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
    [[ -z $choices ]] || return 0
    if [[ $kind == *HOST* ]]; then _known_hosts_real -a -- "$cur"; fi
    if [[ $kind =~ FILE|CONFIG|OUT|DIR|FOLDER|CASE ]]; then _filedir; fi
} &&
    complete -F _linktriage linktriage linktriage-cli
