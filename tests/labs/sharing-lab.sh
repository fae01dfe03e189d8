#!/bin/bash
# One sshd on 127.0.0.1 with several unprivileged accounts, for testing who may see a shared case. The
# accounts exist only in the server's mount namespace, so this needs root.
#
#   sharing-lab.sh up DIR        start it; then: ssh -F DIR/ssh_config noc@login
#   sharing-lab.sh cut DIR       kill the server and its connections
#   sharing-lab.sh restore DIR   start it again on the same port
#   sharing-lab.sh down DIR
#
# tech, noc and night are in the group helpdesk; stranger is not. Anyone may write to DIR/shared.
#
# Optional environment for `up`:
#   LAB_OWNER  a PID; the lab goes down when that process ends
set -euo pipefail
# shellcheck source=tests/labs/common.sh
source "$(dirname -- "$0")/common.sh"

write_accounts() {
    local user uid=61000
    printf '%s\n' 'root:*:0:0::/root:/usr/sbin/nologin' 'sshd:*:65534:65534::/run/sshd:/usr/sbin/nologin' >passwd
    printf '%s\n' 'root:x:0:' 'helpdesk:x:61000:tech,noc,night' >group
    for user in tech noc night stranger; do
        uid=$((uid + 1))
        echo "$user:*:$uid:$uid::$DIR/home/$user:/bin/sh" >>passwd
        echo "$user:x:$uid:" >>group
        install -d -m 700 -o $uid -g $uid "home/$user"
    done
}

write_sshd_config() {
    cat <<END
HostKey $DIR/host_ed25519
AuthorizedKeysFile $DIR/id_ed25519.pub
StrictModes no
UsePAM no
PasswordAuthentication no
PidFile none
PermitUserRC no
END
}

write_ssh_config() {
    cat <<END
Host *
    HostName 127.0.0.1
    Port $PORT
$(client_keys)
END
}

cmd_up() {
    ((EUID == 0)) || die "needs root, to make a mount namespace"
    need sshd ssh-keygen unshare mount setfacl
    umask 022
    begin_lab
    cd "$DIR"
    chmod 711 .
    mkdir home
    mkdir -m 1777 shared
    write_accounts
    ssh-keygen -q -t ed25519 -N '' -C '' -f host_ed25519
    ssh-keygen -q -t ed25519 -N '' -C '' -f id_ed25519
    write_sshd_config >sshd_config
    start_sshd sshd "$DIR/sshd_config" "${WITH_ACCOUNTS[@]}"
    echo "$PORT" >port
    echo "[127.0.0.1]:$PORT $(<host_ed25519.pub)" >known_hosts
    write_ssh_config >ssh_config
    trap - EXIT
    echo "lab is up: ssh -F $DIR/ssh_config noc@login"
}

cmd_restore() {
    spawn sshd /dev/null "${WITH_ACCOUNTS[@]}" "$(command -v sshd)" -D -e -f "$DIR/sshd_config" \
        -o "ListenAddress 127.0.0.1:$(<"$DIR/port")"
    wait_for 60 sshd_settled sshd || true
    running sshd || die "sshd did not start again: $(log_tail sshd)"
}

cmd_cut() {
    local pid started member
    running sshd || die "sshd is not running"
    read -r pid started <"$DIR/pids/sshd"
    for member in $(family "$pid"); do kill -KILL "$member" 2>/dev/null || true; done
    wait_for 20 dead "$pid" "$started"
}

# shellcheck disable=SC2119 # a login's shell ends with its input
cmd_down() { end_lab; }

(($# == 2)) || die "usage: ${0##*/} up|cut|restore|down DIR"
use_dir "$2"
# shellcheck disable=SC2016 # for the inner shell
WITH_ACCOUNTS=(unshare --mount sh -c
    'mount --bind "$0/passwd" /etc/passwd && mount --bind "$0/group" /etc/group && exec "$@"' "$DIR")
case $1 in
    up | cut | restore | down) "cmd_$1" ;;
    *) die "unknown verb: $1" ;;
esac
