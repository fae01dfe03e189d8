#!/boot/busybox sh
# shellcheck shell=dash
# Process 1 of a guest in the Soft-RoCE lab: mounts the host's /usr, makes rxe0 and starts sshd.
set -e
b=/boot/busybox
$b mount -t proc proc /proc
$b mount -t sysfs sysfs /sys
$b mount -t devtmpfs devtmpfs /dev
$b mkdir /dev/pts /dev/shm
$b mount -t devpts devpts /dev/pts
$b chmod 1777 /tmp /dev/shm
while read -r m; do $b insmod "/boot/modules/$m" || echo "lab: skipped $m"; done </boot/modules/order
$b mount -t 9p -o ro,trans=virtio,version=9p2000.L,msize=262144,cache=loose usr /usr
read -r name </etc/hostname
$b hostname "$name"
for nic in /sys/class/net/eth*; do
    read -r mac <"$nic/address"
    case $mac in
        52:54:00:00:*) $b ip link set "${nic##*/}" name mgmt0 ;;
        52:54:00:77:*) $b ip link set "${nic##*/}" name fab0 ;;
    esac
done
$b ip addr add 10.0.2.15/24 dev mgmt0
$b ip addr add "192.168.77.${name#node0}/24" dev fab0
for nic in lo mgmt0 fab0; do $b ip link set "$nic" up; done
/usr/bin/rdma link add rxe0 type rxe netdev fab0
$b chmod 666 /dev/infiniband/uverbs* /dev/infiniband/rdma_cm
$b chown 1000:1000 /home/tech
ulimit -l unlimited
/usr/sbin/sshd -E /var/log/sshd.log
echo "lab: ready"
while :; do $b sleep 3600 & wait; done
