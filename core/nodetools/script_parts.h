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

} // namespace lt::tools
