#!/bin/bash
# Writes a program's manual page from its --help and that of its subcommands.
#
#   man-page.sh PAGE SUMMARY [EMULATOR...] PROGRAM
set -euo pipefail
page=$1 summary=$2
shift 2
name=$(basename -- "${*: -1}")

# as_roff top|subcommand: converts the help on standard input.
as_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' | awk -v level="$1" '
        function heading(text) { if (level == "top" && text != current) body = body ".SH " (current = text) "\n" }
        function add(text) { if (text != "") body = body "\\&" text "\n" }
        { line[NR] = $0 }
        END {
            for (i = 1; i <= NR; i++) {
                text = line[i]
                if (sub(/^Usage: /, "", text)) {
                    usage = text
                } else if (text ~ /^[A-Z][a-z]+:$/) {
                    heading(text ~ /^Pos/ ? "ARGUMENTS" : toupper(substr(text, 1, length(text) - 1)))
                } else if (text ~ /^  [^ ]/) {
                    if (current == "DESCRIPTION") heading("OPTIONS")
                    # A name that fills its column leaves a single space before the description.
                    column = 30
                    for (at = 1; at <= column; at++) column += (substr(text, at, 1) == "\\")
                    cut = index(substr(text, 3), "  ")
                    cut = cut ? cut + 2 : line[i + 1] ~ /^   / ? length(text) + 1 : column
                    term = substr(text, 3, cut - 3)
                    gsub(/:(INT|UINT|NUMBER|POSITIVE)/, "", term)
                    if (term !~ /^\\-/) sub(/ TEXT/, "", term)
                    sub(/TEXT:/, "", term)
                    if (sub(/ (Needs|Excludes):/, " (&", term)) { sub(/\( /, "(", term); term = term ")" }
                    if (!sub(/ /, "\\fR ", term)) term = term "\\fR"
                    body = body ".TP\n\\fB" term "\n"
                    text = substr(text, cut)
                    sub(/^ +/, "", text)
                    add(text)
                } else if (text != "") {
                    if (text !~ /^ / && (line[i - 1] == "" || line[i - 1] ~ /^ /)) body = body (body == "" ? "" : ".PP\n")
                    if (current == "") heading("DESCRIPTION")
                    sub(/^ +/, "", text)
                    add(text)
                }
            }
            printf "%s\n%s\n%s", level == "top" ? ".SH SYNOPSIS" : ".SS", usage, body
        }'
}

describe_subcommands() {  # describe_subcommands COMMAND...
    local subcommand
    for subcommand in $("$@" --help | sed -n '/^Subcommands:/,/^$/s/^  \([^ ,][^ ,]*\).*/\1/p'); do
        "$@" "$subcommand" --help | as_roff subcommand
        describe_subcommands "$@" "$subcommand"
    done
}

{
    printf '.TH %s 1 "" "%s" "LinkTriage"\n.ad l\n.nh\n' "${name^^}" "$("$@" --version)"
    printf '.SH NAME\n%s \\- %s\n' "${name//-/\\-}" "$summary"
    "$@" --help | as_roff top
    describe_subcommands "$@"
    cat <<'END'
.SH EXIT STATUS
0 where the job was done, whatever the verdict; 1 where it failed; 2 for bad usage or input.
.SH SEE ALSO
The manual, which the desktop programs install in \fIshare/doc/linktriage\fR.
END
} >"$page.new"
mv -- "$page.new" "$page"
