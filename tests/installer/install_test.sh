#!/bin/bash
# Installs a build into a scratch folder. Every subcommand and option that --help lists must then be in
# the manual page and the completion.
#
#   install_test.sh CMAKE BUILD_DIR
prefix=$(mktemp -d)
trap 'rm -rf -- "$prefix"' EXIT
die() { echo "$*" >&2; exit 1; }

"$1" --install "$2" --prefix "$prefix" >/dev/null || die "cmake --install failed"
[[ -x $prefix/libexec/linktriage/probes/$(uname -m)/linktriage-probe ]] || die "the probe is not in its place"
PATH=$prefix/bin:$PATH
cd -- "$prefix" || exit
# shellcheck disable=SC1091
source /usr/share/bash-completion/bash_completion && source share/bash-completion/completions/linktriage-cli || exit

offers() {  # offers WORD...: the completions of the last word
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$* COMP_POINT=${#COMP_LINE} COMPREPLY=()
    _linktriage "$1" 2>/dev/null
    echo " ${COMPREPLY[*]} "
}

expect_offer() {  # expect_offer COMPLETION WORD...
    [[ $(offers "${@:2}") == *" $1 "* ]] || die "'${*:2}' doesn't complete to $1"
}

check_command() {  # check_command PROGRAM [SUBCOMMAND]
    local section options offered option
    section=$(sed 's/\\-/-/g' "share/man/man1/$1.1" | sed -n "/^$*\( \[\|$\)/,/^\.SS/p")
    options=$("$@" --help | grep -oE '^  -[^ ]+') || die "$* lists no options"
    offered=$(offers "$@" -)
    for option in $options; do
        [[ $section == *"\\fB$option\\fR"* ]] || die "the manual page of $* lacks $option"
        [[ $offered == *" ${option//,/ } "* ]] || die "the completion of $* lacks $option"
    done
}

check_command linktriage
expect_offer diagnose linktriage-cli d
for subcommand in $(linktriage-cli --help | awk 'listed && /^  [a-z]/ { print $1 } /^Subcommands:/ { listed = 1 }'); do
    check_command linktriage-cli "$subcommand"
done
expect_offer bad-port linktriage --demo bad-p
expect_offer tcp linktriage-cli latency a b --transport t
expect_offer share linktriage-cli report sh
