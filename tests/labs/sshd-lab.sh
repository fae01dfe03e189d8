#!/bin/bash
# One sshd on 127.0.0.1 with an account of its own, for testing logins. The machine's accounts are
# left alone: nss_wrapper and pam_wrapper give the server private ones.
#
#   sshd-lab.sh up DIR        start it; then: ssh -F DIR/ssh_config node
#   sshd-lab.sh freeze DIR    stop the server and its connections, as on a hung node
#   sshd-lab.sh thaw DIR      let them go on
#   sshd-lab.sh strand DIR    stop the connections alone, as when the network has changed under them
#   sshd-lab.sh cut DIR       kill the server and its connections
#   sshd-lab.sh restart DIR   start it again, on the same port
#   sshd-lab.sh down DIR
#
# The user is "tech", with the password in DIR/password and the key DIR/id_ed25519.
#
# Optional environment for `up`:
#   LAB_SSHD_CONFIG  lines for sshd_config, which override the lab's; "UsePAM yes" turns on
#                    keyboard-interactive
#   LAB_SUDO         if set, "tech" has a number of its own, a noisy login and real sudo, whose rules are in
#                    DIR/sudoers. See sudo-node.sh. This takes root.
#   LAB_OWNER        a PID; the lab goes down when that process ends
set -euo pipefail
# shellcheck source=tests/labs/ssh.sh
source "$(dirname -- "$0")/ssh.sh"

LIBRARIES=/usr/lib/$(uname -m)-linux-gnu

write_accounts() {
    local password
    password=$(openssl rand -hex 16)
    printf %s "$password" >password
    printf '%s\n' "tech:$(openssl passwd -6 -in password):$EUID:$(id -g)::$DIR/home:/bin/sh" \
        'sshd:*:65534:65534::/run/sshd:/usr/sbin/nologin' >passwd
    printf '%s\n' "tech:x:$(id -g):" >group
    echo "tech:$password:sshd" >pam-passwords
    printf "%s required $LIBRARIES/pam_wrapper/pam_matrix.so passdb=$DIR/pam-passwords\n" auth account >pam/sshd
    echo 'session required pam_permit.so' >>pam/sshd
    : >pam/other
}

prepare_sudo() {
    local number=61234
    need sudo unshare
    ((EUID == 0)) || die "a lab with sudo takes root"
    printf '%s\n' 'root:x:0:0::/:/bin/sh' "tech:x:$number:$number::$DIR/home:/bin/sh" "$(grep ^sshd: passwd)" >passwd.new
    printf '%s\n' 'root:*:::::::' "tech:$(openssl passwd -6 -in password):::::::" >shadow
    mv passwd.new passwd
    printf '%s\n' 'root:x:0:' "tech:x:$number:" >group
    printf '%s\n' 'auth required pam_unix.so nodelay' {account,session}' required pam_permit.so' >pam/sudo
    echo "Defaults !fqdn, !syslog, !mail_no_user, !mail_no_perms, logfile=$DIR/log/sudo.log" >sudoers
    mkdir bin run
    touch logins
    chown "$number" home logins
    chmod 711 .
    sed -i 's|exec /bin/sh -c|echo Welcome; printf "no line break"; exec /bin/sh -xc|' sshd_config
}

write_sshd_config() {
    cat <<END
${LAB_SSHD_CONFIG:-}
HostKey $DIR/host_ed25519
HostKey $DIR/host_ecdsa
AuthorizedKeysFile $DIR/authorized_keys
LogLevel VERBOSE
LogVerbose auth2.c:*,kex.c:*,serverloop.c:*
# The account has the uid of whoever starts the lab, which may be 0.
PermitRootLogin yes
KbdInteractiveAuthentication no
PermitOpen 127.0.0.1:*
$(server_settings)
$(recorded_logins)
END
}

start_server() {
    local wrappers=(LD_PRELOAD=libnss_wrapper.so)
    if [[ -f $DIR/sudoers ]]; then
        start_sshd sshd "$DIR/sshd_config" unshare --mount "$LABS/sudo-node.sh" "$DIR"
        return
    fi
    if grep -q 'UsePAM yes' "$DIR/sshd_config"; then
        wrappers=('LD_PRELOAD=libpam_wrapper.so libnss_wrapper.so' PAM_WRAPPER=1 "PAM_WRAPPER_SERVICE_DIR=$DIR/pam")
    fi
    start_sshd sshd "$DIR/sshd_config" "${wrappers[@]}" \
        NSS_WRAPPER_PASSWD="$DIR/passwd" NSS_WRAPPER_GROUP="$DIR/group"
}

cmd_up() {
    local type
    need sshd ssh-keygen openssl
    [[ -f $LIBRARIES/libnss_wrapper.so && -f $LIBRARIES/libpam_wrapper.so ]] ||
        die "libnss-wrapper or libpam-wrapper is not installed; run installer/bootstrap test"
    begin_lab
    cd "$DIR"
    mkdir home pam
    write_accounts
    for type in ed25519 ecdsa; do new_key host_$type $type; done
    new_key id_ed25519
    cp id_ed25519.pub authorized_keys
    write_sshd_config >sshd_config
    [[ -z ${LAB_SUDO:-} ]] || prepare_sudo
    start_server
    trust sshd host_ed25519.pub
    loopback_host '*' "$(port_of sshd)" tech >ssh_config
    trap - EXIT
    echo "lab is up: ssh -F $DIR/ssh_config node"
}

(($# == 2)) || die "usage: ${0##*/} up|freeze|thaw|strand|cut|restart|down DIR"
use_dir "$2"
case $1 in
    up | down) "cmd_$1" ;;
    freeze) signal_sshd sshd STOP ;;
    thaw) signal_sshd sshd CONT ;;
    strand) signal_sshd sshd STOP && kill -s CONT "$(pid_of sshd)" ;;
    cut) cut_sshd sshd ;;
    restart) start_server ;;
    *) die "unknown verb: $1" ;;
esac
