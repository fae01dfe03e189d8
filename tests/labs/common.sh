# shellcheck shell=bash
# What the labs share. A lab lives in $DIR, with a record of each process in pids/ and its output in
# log/. A PID counts as the lab's only while its start time is the recorded one.

export PATH=$PATH:/usr/sbin:/sbin
LABS=$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")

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

spawn() {  # spawn NAME STDIN CMD...
    local name=$1 input=$2
    shift 2
    : >"$DIR/log/$name.log"
    setsid "$@" <>"$input" >>"$DIR/log/$name.log" 2>&1 &
    echo "$! $(start_time $!)" >"$DIR/pids/$name"
    disown
}

log_tail() { tail -n 5 "$DIR/log/$1.log"; }

family() {  # family PID: it and its descendants
    local child
    echo "$1"
    for child in $(pgrep -P "$1"); do family "$child"; done
}

# Makes DIR a lab. Until `trap - EXIT`, a failure runs the script's cmd_down.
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

# end_lab [PID...]: kills the recorded processes, their descendants and the PIDs given.
# SIGKILL: there is no state to save, and it also ends processes that are hung or stopped.
end_lab() {
    local file pid started
    local -A victims=()
    [[ -d $DIR/pids ]] || die "$DIR is not a lab"
    for pid in "$@" $(
        for file in "$DIR"/pids/*; do
            if running "${file##*/}"; then family "$(cut -d' ' -f1 "$file")"; fi
        done
    ); do
        if started=$(start_time "$pid"); then victims[$pid]=$started; fi
    done
    for pid in "${!victims[@]}"; do kill -KILL "$pid" 2>/dev/null || true; done
    for pid in "${!victims[@]}"; do
        wait_for 20 dead "$pid" "${victims[$pid]}" || die "process $pid did not stop"
    done
    rm -f "$DIR"/pids/*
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

# The ssh_config lines that make a client use the lab's keys, and nothing of the user's.
client_keys() {
    cat <<END
    IdentityFile $DIR/id_ed25519
    IdentityAgent none
    UserKnownHostsFile $DIR/known_hosts
    GlobalKnownHostsFile /dev/null
    UpdateHostKeys no
END
}

sshd_settled() { grep -q 'Server listening' "$DIR/log/$1.log" || ! running "$1"; }

# start_sshd NAME CONFIG [VARIABLE=VALUE...]: listens on a free loopback port, which it puts in PORT,
# or on SAME_PORT where that is set.
start_sshd() {
    local name=$1 config=$2 _
    shift 2
    ((EUID != 0)) || mkdir -p /run/sshd  # only a root sshd needs it
    for _ in {1..10}; do  # sshd exits if the port is taken; try another
        PORT=${SAME_PORT:-$((20000 + RANDOM % 12000))}
        spawn "$name" /dev/null env "$@" "$(command -v sshd)" -D -e -f "$config" \
            -o "ListenAddress 127.0.0.1:$PORT"
        wait_for "${LAB_TIMEOUT:-60}" sshd_settled "$name" || break
        if running "$name"; then return; fi
    done
    die "sshd for $name did not start: $(log_tail "$name")"
}
