# shellcheck shell=bash
# What the labs with SSH servers share. A server goes by the NAME under which it was started.
# shellcheck source=tests/labs/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

new_key() { ssh-keygen -q -t "${2:-ed25519}" -N '' -C '' -f "$1"; }  # new_key FILE [TYPE]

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

# The ssh_config lines for a client that no person answers.
no_questions() { printf '    %s yes\n' IdentitiesOnly StrictHostKeyChecking BatchMode; }

loopback_host() {  # loopback_host PATTERN PORT [USER]: an ssh_config entry
    printf '%s\n' "Host $1" '    HostName 127.0.0.1' "    Port $2" ${3:+"    User $3"}
    client_keys
}

# The sshd_config lines of every server on this machine.
server_settings() {
    cat <<END
StrictModes no
UsePAM no
PidFile none
PermitUserRC no
END
}

# The sshd_config lines that let `down` find what a login leaves running.
recorded_logins() {
    cat <<END
SetEnv LAB_DIR=$DIR
ForceCommand echo \$\$ >>$DIR/logins; exec /bin/sh -c "\${SSH_ORIGINAL_COMMAND:-sh}"
END
}

port_of() { cat "$DIR/$1.port"; }  # port_of NAME

# trust NAME PUBLIC_KEY_FILE
trust() { echo "[127.0.0.1]:$(port_of "$1") $(<"$2")" >>"$DIR/known_hosts"; }

sshd_settled() { grep -q 'Server listening' "$DIR/log/$1.log" || ! running "$1"; }

# start_sshd NAME CONFIG [ENV_ARGUMENT...]: listens on a free loopback port, or on the one that NAME had before.
start_sshd() {
    local name=$1 config=$2 port _
    shift 2
    ((EUID != 0)) || mkdir -p /run/sshd  # only a root sshd needs it
    for _ in {1..10}; do  # sshd exits if the port is taken; try another
        port=$(port_of "$name" 2>/dev/null || random_port)
        spawn "$name" /dev/null env "$@" "$(command -v sshd)" -D -e -f "$config" \
            -o "ListenAddress 127.0.0.1:$port"
        wait_for "$TIMEOUT" sshd_settled "$name" || break
        if running "$name"; then
            echo "$port" >"$DIR/$name.port"
            return
        fi
    done
    die "sshd for $name did not start: $(log_tail "$name")"
}

# signal_sshd NAME SIGNAL: only sshd's own processes, so that commands meet a dead connection.
signal_sshd() {
    local pid
    running "$1" || die "$1 is not running"
    for pid in $(family "$(pid_of "$1")"); do
        if grep -qsx sshd "/proc/$pid/comm"; then kill -s "$2" "$pid" 2>/dev/null || true; fi
    done
}

stopped() { ! running "$1"; }

cut_sshd() {  # cut_sshd NAME
    signal_sshd "$1" KILL
    wait_for 20 stopped "$1" || die "$1 did not stop"
}
