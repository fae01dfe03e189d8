#!/bin/bash
# Two emulated nodes with real libibverbs (Soft-RoCE), joined by a
# virtual cable that can be pulled or made faulty. Needs no root, no KVM and no
# RDMA support in the host's kernel.
set -euo pipefail
# shellcheck source=tests/labs/ssh.sh
source "$(dirname -- "$0")/ssh.sh"

usage() {
    cat <<'END'
usage: rxe-lab.sh VERB DIR [ARGS]

  up DIR                   boot node01 and node02; returns once rxe0 is ACTIVE on both
  down DIR                 stop the processes that `up` recorded in DIR
  pull DIR                 unplug the cable: carrier drops at both ends
  plug DIR                 plug it back in (faults stay as they were)
  corrupt DIR PCT [NODE]   flip one bit in PCT % of RoCE frames [only those sent to NODE]
  heal DIR                 stop corrupting
  status DIR               print the cable's settings and frame counts as JSON
  has-kernel               succeed if `up` has no need to download the guests' kernel

Log in with `ssh -F DIR/ssh_config node01` (root), or as tech@node01 (unprivileged).
The fabric is fab0/rxe0, 192.168.77.1 and .2, GID index 1. The guests see the host's
/usr read-only.

RXE_LAB_CACHE    where the unpacked kernel is kept between runs (default ~/.cache/linktriage)
RXE_LAB_MEM      MiB for each guest (default 256)
RXE_LAB_CPUS     virtual CPUs for each guest (default 1)
LAB_OWNER        a PID; the lab goes down when that process ends
LAB_TIMEOUT      seconds to wait for each start-up step (default 300)
END
    exit 2
}

NODES=(node01 node02)
CABLE=(/usr/bin/python3 -I "$LABS/rxe_cable.py")
POLL_SECONDS=0.2
TIMEOUT=${LAB_TIMEOUT:-300}
MODULES=(virtio_pci virtio_net virtio_rng 9pnet_virtio 9p crc32_generic rdma_rxe rdma_ucm ib_umad)
# norandmaps lets QEMU reuse the code it has translated; the rest shortens the boot
# and keeps timer checks from failing on a busy host.
KERNEL_ARGS='console=ttyS0 loglevel=3 panic=-1 norandmaps mitigations=off'
KERNEL_ARGS+=' cryptomgr.notests no_timer_check tsc=reliable'

# holds NAME COMMAND...: whether COMMAND succeeds; gives up once the process NAME has died.
holds() {
    running "$1" || die "$1 exited: $(log_tail "$1")"
    "${@:2}" >/dev/null 2>&1
}

await() { wait_for "$TIMEOUT" holds "$@" || die "timed out waiting for $1 (${*:2}): $(log_tail "$1")"; }

# ---- kernel and initramfs ----

has_kernel() { [[ -f $cache/rxe-kernel/vmlinuz ]]; }

# Unpacks Debian's kernel (never installs it) and keeps only what the guests load.
fetch_kernel() {
    has_kernel && return
    local package tmp version module
    package=$(apt-cache depends linux-image-amd64 | awk '/Depends: linux-image/ && !n++ {print $2}')
    [[ $package ]] || die "linux-image-amd64 is unknown; run apt-get update"
    version=${package#linux-image-}
    tmp=$(mktemp -d "$cache/unpack.XXXXXX")
    (cd "$tmp" && apt-get download "$package") >log/kernel.log 2>&1 || {
        rm -rf "$tmp"
        die "cannot download $package (try apt-get update): $(log_tail kernel)"
    }
    dpkg -x "$tmp"/*.deb "$tmp/deb"
    depmod -b "$tmp/deb" "$version"
    mkdir -p "$tmp/kernel/modules"
    modprobe -C /dev/null -d "$tmp/deb" -S "$version" --show-depends -a "${MODULES[@]}" |
        awk '$1 == "insmod" && !seen[$2]++ {print $2}' |
        while read -r module; do
            cp "$module" "$tmp/kernel/modules/"
            echo "${module##*/}" >>"$tmp/kernel/modules/order"
        done
    cp "$tmp/deb/boot/vmlinuz-$version" "$tmp/kernel/vmlinuz"
    mv -T "$tmp/kernel" "$cache/rxe-kernel" 2>/dev/null || has_kernel  # another lab was quicker
    rm -rf "$tmp"
}

build_initramfs() {
    local node=$1 root=$1.root link
    mkdir -p "$root"/{boot,dev,etc/ssh,home/tech,proc,root,run/sshd,sys,tmp,usr,var/log}
    for link in bin sbin lib lib64; do ln -s "usr/$link" "$root/$link"; done
    cp "$(command -v busybox)" "$root/boot/busybox"
    cp -r "$cache/rxe-kernel/modules" "$root/boot/"
    cp -r /etc/{alternatives,ld.so.cache,libibverbs.d,protocols,services} "$root/etc/"
    cp -L /etc/os-release "$root/etc/"
    install -m 755 "$LABS/rxe-guest-init.sh" "$root/init"
    echo "$node" >"$root/etc/hostname"
    printf '%s\n' '127.0.0.1 localhost' '192.168.77.1 node01' '192.168.77.2 node02' >"$root/etc/hosts"
    printf '%s\n' 'root:*:0:0::/root:/bin/bash' 'tech:*:1000:1000::/home/tech:/bin/bash' \
        'sshd:*:100:65534::/run/sshd:/usr/sbin/nologin' >"$root/etc/passwd"
    printf '%s\n' 'root:x:0:' 'tech:x:1000:' 'nogroup:x:65534:' >"$root/etc/group"
    printf '%s\n' 'HostKey /etc/ssh/hostkey' 'AuthorizedKeysFile /etc/ssh/authorized_keys' \
        'AuthenticationMethods publickey' 'UsePAM no' 'Subsystem sftp internal-sftp' \
        'KexAlgorithms curve25519-sha256' >"$root/etc/ssh/sshd_config"
    cp id_ed25519.pub "$root/etc/ssh/authorized_keys"
    new_key "$root/etc/ssh/hostkey"
    echo "$node $(cut -d ' ' -f 1,2 "$root/etc/ssh/hostkey.pub")" >>known_hosts
    (cd "$root" && find . | cpio -o -H newc -R 0:0 --quiet) >"$node.cpio"
    rm -rf "$root"
}

# ---- verbs ----

cable() { "${CABLE[@]}" "$@"; }

boot() {
    local node=$1 n=${1#node}
    spawn "$node" /dev/null qemu-system-x86_64 -name "$node" \
        -accel tcg,tb-size=128 -machine q35 -nodefaults \
        -m "${RXE_LAB_MEM:-256}" -smp "${RXE_LAB_CPUS:-1}" -display none -no-reboot \
        -kernel "$cache/rxe-kernel/vmlinuz" -initrd "$node.cpio" \
        -append "$KERNEL_ARGS" \
        -serial stdio -qmp "unix:$node.qmp.sock,server=on,wait=off" \
        -device virtio-rng-pci \
        -virtfs local,path=/usr,mount_tag=usr,security_model=none,readonly=on,multidevs=remap \
        -netdev user,id=mgmt,restrict=on,ipv6=off,hostfwd=tcp:127.0.0.1:0-10.0.2.15:22 \
        -device "virtio-net-pci,netdev=mgmt,mac=52:54:00:00:00:$n,romfile=" \
        -netdev "dgram,id=wire,local.type=unix,local.path=$node.nic.sock,remote.type=unix,remote.path=$node.end.sock" \
        -device "virtio-net-pci,id=fab,netdev=wire,mac=52:54:00:77:00:$n,romfile="
}

# The host's kernel chose the port, so that labs never collide; ask QEMU which it was.
write_ssh_host() {
    local port
    port=$(cable monitor "$1" 'info usernet' | awk '/HOST_FORWARD/ && !n++ {print $4}')
    [[ $port =~ ^[1-9][0-9]*$ ]] || die "no SSH port for $1"
    loopback_host "$1" "$port" root
    no_questions
    printf '    %s\n' "HostKeyAlias $1" 'ConnectTimeout 30'
}

port_is() { ssh -n -F ssh_config "$1" "grep -q $2 /sys/class/infiniband/rxe0/ports/1/state"; }

cmd_up() {
    local name
    need qemu-system-x86_64 busybox cpio depmod "${CABLE[0]}" rdma sshd ssh ssh-keygen
    umask 022
    begin_lab
    cd "$DIR"
    mkdir -p "$cache"
    fetch_kernel
    new_key id_ed25519
    spawn cable /dev/null "${CABLE[@]}" relay
    await cable test -S cable.sock
    for name in "${NODES[@]}"; do
        build_initramfs "$name"
        boot "$name"
    done
    for name in "${NODES[@]}"; do
        await "$name" grep -q 'lab: ready' "log/$name.log"
        write_ssh_host "$name" >>ssh_config
        await "$name" port_is "$name" ACTIVE
    done
    trap - EXIT
    echo "up in $SECONDS s: ssh -F $PWD/ssh_config node01"
}

# set_link on|off STATE: returns once both guests report the port in STATE.
set_link() {
    local node
    for node in "${NODES[@]}"; do cable monitor "$node" "set_link fab $1"; done
    for node in "${NODES[@]}"; do await "$node" port_is "$node" "$2"; done
}

corrupt() {  # corrupt PERCENT [NODE]
    local percent=${1:-} node json=
    [[ $percent =~ ^(100(\.0)?|[1-9]?[0-9](\.[0-9]+)?)$ ]] || die "PCT must be a number from 0 to 100"
    [[ $# -le 2 && ${2:-node01} == node0[12] ]] || die "NODE must be node01 or node02"
    for node in ${2:-"${NODES[@]}"}; do json+="${json:+,}\"$node\":{\"corrupt\":$percent}"; done
    cable tell "{$json}" >/dev/null
}

cache=$(realpath -m -- "${RXE_LAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/linktriage}")
if [[ $* == has-kernel ]]; then
    has_kernel
    exit
fi
(($# >= 2)) || usage
verb=$1
use_dir "$2"
shift 2
if [[ $verb != up && $verb != down ]]; then
    running cable || die "no lab is up in $DIR"
    cd "$DIR"  # socket paths stay relative: they are limited to 107 bytes
fi
case $verb in
    up | down) "cmd_$verb" ;;
    pull) set_link off DOWN ;;
    plug) set_link on ACTIVE ;;
    corrupt) corrupt "$@" ;;
    heal) corrupt 0 ;;
    status) cable tell '{}' ;;
    *) usage ;;
esac
