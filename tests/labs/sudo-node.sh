#!/bin/sh
# sudo-node.sh DIR CMD...: for sshd-lab.sh, in a new mount namespace. Puts the lab's accounts and sudoers
# over the machine's, gives the node one port with a counter that only root may read, and runs CMD.
set -eu
cd "$1"
shift
for file in passwd shadow group sudoers; do mount --bind "$file" "/etc/$file"; done
mount --bind pam /etc/pam.d
mount --bind bin /usr/local/bin
mount --bind run /run
mount -t tmpfs lab /var/lib/sudo
mount -t tmpfs lab /sys/class
mkdir -p /run/sshd /sys/class/infiniband/lab0/ports/1/counters
cd /sys/class/infiniband/lab0/ports/1
echo 0002:c903:00a1:0000 >../../node_guid
echo '4: ACTIVE' >state
echo '5: LinkUp' >phys_state
echo '100 Gb/sec (4X EDR)' >rate
echo InfiniBand >link_layer
echo 0 >counters/port_rcv_errors
echo 7 >counters/symbol_error
chmod 400 counters/symbol_error
exec "$@"
