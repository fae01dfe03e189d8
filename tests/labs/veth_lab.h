#pragma once

#include "labs/lab.h"

namespace lt::test {

/// Two network namespaces, node01 and node02, with an sshd in each and no RDMA. See docs/labs.md.
class VethLab : public Lab {
public:
    static constexpr const char* peerAddress = "192.168.78.2";
    static constexpr const char* peerManagementAddress = "192.168.79.2";

    /// `cpus` holds each node's CPUs, as in "0 1"; empty for any.
    explicit VethLab(const std::string& cpus = {}) : Lab("veth-lab.sh", {{"LAB_CPUS", cpus}}) {}

    /// The process of the probe that runs on `node`.
    std::optional<int> probeOn(const std::string& node) const
    {
        const auto pid = perform("probe", {node});
        return pid.empty() ? std::nullopt : std::optional(std::stoi(pid));
    }
};

/// The CPUs that this process may use.
std::vector<int> allowedCpus();

} // namespace lt::test
