#pragma once

#include "ssh/connection.h"

#include <list>
#include <mutex>
#include <thread>

namespace lt::ssh {

/// A login at a jump host, on a thread of its own, which carries the connections of any number of others.
/// It logs out after 15 minutes without one.
class JumpHost : public std::enable_shared_from_this<JumpHost> {
public:
    explicit JumpHost(std::shared_ptr<Connection> connection);
    ~JumpHost();

    /// A transport to the host of `settings`. Nothing where the jump host is gone, or has fallen silent.
    std::optional<Result<Transport>> tunnelTo(const Settings& settings, const Cancellation& cancellation);

private:
    struct Request;
    struct Tunnel;

    void serve(const std::shared_ptr<Connection>& connection);
    void admit(const std::shared_ptr<Connection>& connection, std::list<Tunnel>& tunnels);

    const std::string m_name;
    const Cancellation m_stop;
    const Waker m_waker;
    std::mutex m_mutex;
    std::vector<std::pair<std::shared_ptr<Request>, Descriptor>> m_requests;
    bool m_gone = false;
    std::jthread m_thread; ///< Last, so that it is joined first.
};

} // namespace lt::ssh
