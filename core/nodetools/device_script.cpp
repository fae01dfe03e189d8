#include "nodetools/device_script.h"

#include "nodetools/script_parts.h"
#include "ssh/quote.h"

namespace lt::tools {

// It uses no glob: under the InfiniBand simulator one would make the shell its client.
std::string deviceScript(const Endpoint& port)
{
    return "dev=" + ssh::shellQuote(port.device) + " port=" + std::to_string(port.port) +
           std::string(deviceFunctions) + R"sh(
PATH=$PATH:/usr/sbin:/sbin
home=$(readlink -e "/sys/class/infiniband/$dev/device") || home=$(readlink -e "/sys/class/net/$dev/device")
case ${home##*/} in *:*:*.*) pci=${home##*/} ;; *) pci= ;; esac
named=$(cat "/sys/class/infiniband/$dev/ports/$port/gid_attrs/ndevs/0" 2>/dev/null)
nic=
for each in $([ -z "$home" ] || ls "$home/net" 2>/dev/null); do
    [ "$each" != "$named" ] || nic=$each
    [ -n "$nic" ] || [ "$(cat "$home/net/$each/dev_port")" != $((port - 1)) ] || is_representor "$each" || nic=$each
done
[ -z "$(readlink -e "/sys/class/net/$dev")" ] || nic=$dev
[ -n "$nic" ] || nic=$named
has() { command -v "$1" >/dev/null 2>&1; }
)sh";
}

} // namespace lt::tools
