# shellcheck shell=bash disable=SC2034
# What the labs share. A lab lives in $DIR, with a record of each process in pids/ and its output in
# log/. A PID counts as the lab's only while its start time is the recorded one.

export PATH=$PATH:/usr/sbin:/sbin
LABS=$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")
TIMEOUT=${LAB_TIMEOUT:-60}

die() { echo "${0##*/}: $*" >&2; exit 1; }

need() {
    local tool
    for tool; do
        command -v "$tool" >/dev/null || die "$tool is not installed; run installer/bootstrap test"
    done
}

# use_dir PATH: sets DIR. The path goes unquoted into generated configuration files.
use_dir() {
    DIR=$(realpath -m -- "$1")
    [[ $DIR =~ ^[A-Za-z0-9_./+-]+$ ]] || die "DIR may hold only letters, digits and _ . / + -"
}

# wait_for SECONDS CMD...: repeats CMD until it succeeds.
wait_for() {
    local deadline=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS <= deadline)) || return 1
        sleep "${POLL_SECONDS:-0.02}"
    done
}

start_time() {  # start_time PID: fails for a dead or zombie process
    local stat fields
    read -r stat 2>/dev/null <"/proc/$1/stat" || return 1
    read -ra fields <<<"${stat##*) }"
    [[ ${fields[0]} != Z ]] && echo "${fields[19]}"
}

alive() { [[ -n $2 && $(start_time "$1") == "$2" ]]; }  # alive PID START_TIME
dead() { ! alive "$@"; }

running() {  # running NAME
    local pid started
    [[ -f $DIR/pids/$1 ]] && read -r pid started <"$DIR/pids/$1" && alive "$pid" "$started"
}

pid_of() { cut -d' ' -f1 "$DIR/pids/$1"; }  # pid_of NAME

spawn() {  # spawn NAME STDIN CMD...
    local name=$1 input=$2
    shift 2
    : >"$DIR/log/$name.log"
    setsid "$@" <>"$input" >>"$DIR/log/$name.log" 2>&1 &
    echo "$! $(start_time $!)" >"$DIR/pids/$name"
    disown
}

# Below the ports that the kernel hands out itself.
random_port() { echo $((20000 + RANDOM % 12000)); }

log_tail() { tail -n 5 "$DIR/log/$1.log"; }

family() {  # family PID: it and its descendants
    local child
    echo "$1"
    for child in $(pgrep -P "$1"); do family "$child"; done
}

# Makes DIR a lab. Until `trap - EXIT`, a failure runs cmd_down.
begin_lab() {
    local owner_started
    need pgrep setsid
    [[ ! -e $DIR || -z $(ls -A "$DIR") ]] || die "$DIR is not empty"
    mkdir -p "$DIR"/{log,pids}
    chmod 700 "$DIR"
    trap cmd_down EXIT
    [[ -n ${LAB_OWNER:-} ]] || return 0
    owner_started=$(start_time "$LAB_OWNER") || die "LAB_OWNER $LAB_OWNER is not running"
    # The subshell orphans the watcher, so it survives when the owner's process tree is killed.
    (spawn watcher /dev/null "$LABS/watch-owner.sh" "$(realpath -- "$0")" "$DIR" \
        $$ "$(start_time $$)" "$LAB_OWNER" "$owner_started")
}

# Kills the recorded processes, their descendants and what is left of the logins.
# SIGKILL: there is no state to save, and it also ends processes that are hung or stopped. Logs stay.
cmd_down() {
    local file pid started
    local -A victims=()
    [[ -d $DIR/pids ]] || die "$DIR is not a lab"
    for pid in $(
        login_processes
        for file in "$DIR"/pids/*; do
            if running "${file##*/}"; then family "$(pid_of "${file##*/}")"; fi
        done
    ); do
        if started=$(start_time "$pid"); then victims[$pid]=$started; fi
    done
    for pid in "${!victims[@]}"; do kill -KILL "$pid" 2>/dev/null || true; done
    for pid in "${!victims[@]}"; do
        wait_for 20 dead "$pid" "${victims[$pid]}" || die "process $pid did not stop"
    done
    rm -f "$DIR"/{pids/*,logins,console,*.sock,*.cpio}
}

# Prints what is left of the SSH logins listed in DIR/logins, since a command outlives a dropped
# connection. A login's processes carry LAB_DIR, which tells them from a reused session id.
login_processes() {
    local pid
    [[ -s $DIR/logins ]] || return 0
    for pid in $(ps -eo pid=,sid= | awk 'NR == FNR {s[$1]; next} $2 in s {print $1}' "$DIR/logins" -); do
        if grep -qszxF "LAB_DIR=$DIR" "/proc/$pid/environ"; then echo "$pid"; fi
    done
}
