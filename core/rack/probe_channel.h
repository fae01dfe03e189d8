#pragma once

#include "protocol/lines.h"
#include "ssh/channel.h"

namespace lt {

/// After this long without a word from a node, contact is lost. The wizard hears of it within 5 s.
inline constexpr Milliseconds longestSilence(4500);

/// The conversation with one running probe. It keeps up the heartbeat and notices silence.
class ProbeChannel {
public:
    ProbeChannel(ssh::Channel channel, std::string host);

    /// Sends `requests`, then waits a moment for replies, or until woken. A failure is final.
    Result<std::vector<protocol::Reply>> exchange(const std::vector<protocol::Request>& requests,
                                                  const ssh::Waker& waker);

    /// Ends the probe's input, and gives it a moment to exit.
    void finish();

private:
    Problem exitProblem();

    ssh::Channel m_channel;
    std::string m_host;
    protocol::ReplyReader m_reader;
    Instant m_heardAt = steadyNow();
    Instant m_heartbeatAt;
    bool m_listed = false;
};

} // namespace lt
