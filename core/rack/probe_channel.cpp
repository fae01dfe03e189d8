#include "rack/probe_channel.h"

#include "base/i18n.h"
#include "protocol/codec.h"
#include "rack/launch.h"

#include <algorithm>

namespace lt {
namespace {

/// Until the first list of ports: loading libraries takes long on a busy or emulated node.
constexpr Seconds longestStart(120);

} // namespace

ProbeChannel::ProbeChannel(ssh::Channel channel, std::string host)
    : m_channel(std::move(channel)), m_host(std::move(host))
{
}

Result<std::vector<protocol::Reply>> ProbeChannel::exchange(const std::vector<protocol::Request>& requests,
                                                            const ssh::Waker& waker)
{
    std::string lines;
    for (const auto& request : requests)
        lines += protocol::encode(request);
    if (steadyNow() >= m_heartbeatAt) {
        lines += protocol::encode(protocol::Heartbeat());
        m_heartbeatAt = steadyNow() + Seconds(1);
    }
    // A write also fails when the probe has exited; reading tells that better.
    const auto written = lines.empty() ? Result<>() : m_channel.write(lines, longestSilence);

    const auto received = m_channel.read(Milliseconds(250), &waker);
    if (!received)
        return failure(received.error());
    if (received->kind == ssh::Received::Kind::end)
        return failure(exitProblem());
    if (received->kind == ssh::Received::Kind::silence && !written)
        return failure(written.error());

    auto replies = m_reader.feed(received->bytes);
    if (!replies)
        return failure(m_host + ": " + replies.error().cause, replies.error().remedy);
    m_listed = m_listed || std::any_of(replies->begin(), replies->end(), [](const protocol::Reply& reply) {
                   return std::holds_alternative<protocol::Ports>(reply);
               });
    const auto patience = m_listed ? longestSilence : Milliseconds(longestStart);
    if (!replies->empty())
        m_heardAt = steadyNow();
    else if (steadyNow() > m_heardAt + patience)
        return failure(silenceProblem(m_host, std::chrono::ceil<Seconds>(patience)));
    return replies;
}

Problem ProbeChannel::exitProblem()
{
    const auto status = m_channel.wait(longestSilence);
    if (!status)
        return status.error();
    const auto said = lastComplaint(m_channel.errors());
    if (m_reader.greeted()) {
        // Above 2, the probe didn't end by itself, and the last line is some earlier warning.
        return {*status <= 2 && !said.empty() ? i18n("%1: the probe ended: %2.", m_host, said)
                                              : i18n("%1: the probe ended with status %2.", m_host, *status),
                i18n("If it keeps ending, check whether the node ends its users' processes.")};
    }
    const bool oldLibrary = said.find("GLIBC_") != std::string::npos;
    return {i18n("%1: the probe doesn't start (%2).", m_host, statusText(*status, said)),
            oldLibrary ? i18n("Build linktriage-probe on the node, and put it on the PATH there.")
                       : i18n("Check that this user may run programs from ~/.cache there.")};
}

void ProbeChannel::finish()
{
    m_channel.closeInput();
    // A probe that takes longer still exits, by the end of its input or of the heartbeat.
    [[maybe_unused]] const auto status = m_channel.wait(Seconds(2));
}

} // namespace lt
