#!/bin/bash
# One sshd on 127.0.0.1 with several unprivileged accounts, for testing who may see a shared case. The
# accounts exist only in the server's mount namespace, so this needs root.
#
#   sharing-lab.sh up DIR        start it; then: ssh -F DIR/ssh_config noc@login
#   sharing-lab.sh cut DIR       kill the server and its connections
#   sharing-lab.sh restart DIR   start it again on the same port
#   sharing-lab.sh down DIR
#
# tech, noc and night are in the group helpdesk; stranger is not. Anyone may write to DIR/shared.
#
# Optional environment for `up`:
#   LAB_OWNER  a PID; the lab goes down when that process ends
set -euo pipefail
# shellcheck source=tests/labs/ssh.sh
source "$(dirname -- "$0")/ssh.sh"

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
PasswordAuthentication no
$(server_settings)
END
}

start_server() {
    # shellcheck disable=SC2016 # for the inner shell
    start_sshd sshd "$DIR/sshd_config" unshare --mount sh -c \
        'mount --bind "$0/passwd" /etc/passwd && mount --bind "$0/group" /etc/group && exec "$@"' "$DIR"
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
    new_key host_ed25519
    new_key id_ed25519
    write_sshd_config >sshd_config
    start_server
    trust sshd host_ed25519.pub
    loopback_host '*' "$(port_of sshd)" >ssh_config
    trap - EXIT
    echo "lab is up: ssh -F $DIR/ssh_config noc@login"
}

(($# == 2)) || die "usage: ${0##*/} up|cut|restart|down DIR"
use_dir "$2"
case $1 in
    up | down) "cmd_$1" ;;
    cut) cut_sshd sshd ;;
    restart) start_server ;;
    *) die "unknown verb: $1" ;;
esac
