#pragma once

// Functions for a POSIX sh that several scripts begin with.

#include <string_view>

namespace lt::tools {

/// `interface_to ADDRESS` prints the one that the route takes, and `login_interfaces` those that this SSH
/// session may run over: its route's, and the one that has its address.
inline constexpr std::string_view routeFunctions = R"sh(
interface_to() { ip route get "$1" 2>/dev/null | sed -n '1s/.* dev \([^ ]*\).*/\1/p'; }
login_interfaces() {
    # sudo hands no SSH_CONNECTION on, but still has it.
    set -- ${SSH_CONNECTION:-$(grep -sz '^SSH_CONNECTION=' "/proc/$PPID/environ" | tr -d '\000' | cut -d= -f2)}
    [ $# = 4 ] || return 0
    interface_to "$1"
    ip -o addr show 2>/dev/null | awk -v ours="$3/" 'index($4, ours) == 1 { print $2 }'
}
)sh";

/// `rdma_devices` prints those with cables. It leaves out the device that serves the planes of another: it
/// has the same port GUID, and subnet management (bit 0x400 is clear) where the other has none.
/// `has_planes NAME` is true of that other device. `manages_nvlink NAME` is true of each function of such a
/// chip. `is_representor NAME` is true of an interface that stands for a virtual function. They use no glob:
/// under the InfiniBand simulator one would make the shell its client.
inline constexpr std::string_view deviceFunctions = R"sh(
rdma_devices() {
    for listed in $(ls /sys/class/infiniband 2>/dev/null); do
        first=/sys/class/infiniband/$listed/ports/1
        said=$(grep -sh . "$first/link_layer" "$first/cap_mask" "$first/gids/0")
        echo "$listed" $said
    done | awk '$2 != "Unknown" { name[NR] = $1; guid[NR] = $2 == "InfiniBand" && NF == 4 ? substr($4, 21) : $1
            data[NR] = $3 ~ /[4-7c-f]..$/; if (data[NR]) paired[guid[NR]] = 1 }
        END { for (i = 1; i <= NR; i++) if (i in name && (data[i] || !(guid[i] in paired))) print name[i] }'
}
manages_nvlink() {
    grep -qsa SMDL=SW_MNG "/sys/class/infiniband/$1/device/vpd" && return
    chip=$(sed -n 's/^PCI_SLOT_NAME=\(.*\)[.].*/\1/p' "/sys/class/infiniband/$1/device/uevent" 2>/dev/null)
    [ -n "$chip" ] && grep -qsa SMDL=SW_MNG "/sys/class/infiniband/$1/device/../$chip.0/vpd"
}
has_planes() {
    guid=$(cut -c21- "/sys/class/infiniband/$1/ports/1/gids/0" 2>/dev/null | grep '[1-9a-f]') || return
    for listed in $(ls /sys/class/infiniband); do
        [ "$listed" != "$1" ] && grep -qs ":$guid" "/sys/class/infiniband/$listed/ports/1/gids/0" && return
    done
    false
}
is_representor() { grep -qs pf "/sys/class/net/$1/phys_port_name"; }
)sh";

} // namespace lt::tools
