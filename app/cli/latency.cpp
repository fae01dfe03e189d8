#include "base/text.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "latency/sweep.h"
#include "latency/sweep_formats.h"
#include "link/device_port.h"

#include "casefile/site_settings.h"
#include <algorithm>
#include <cmath>
#include <iostream>
#include <thread>

namespace lt::cli {
namespace {

Result<SweepRequest> sweepRequestOf(const LatencyOptions& options)
{
    const auto named = devicePortIn(options.device);
    if (!named)
        return failure(named.error());
    SweepRequest request{.transport = parseName<SweepTransport>(options.transport),
                         .peerAddress = options.peerAddress,
                         .device = named->device,
                         .port = named->port.value_or(1),
                         .jobsAgreed = options.despiteJobs ? JobsAgreed::All : JobsAgreed::None};

    if (!options.sizes.empty())
        request.sizes.clear();
    for (const auto bytes : options.sizes) {
        if (!std::in_range<std::uint32_t>(bytes))
            return badInput("A message can't have " + std::to_string(bytes) + " bytes.",
                            "List sizes as in 0,64,4096.");
        request.sizes.push_back(static_cast<std::uint32_t>(bytes));
    }
    if (!options.thresholdsUs.empty())
        request.thresholds.clear();
    // What is out of range becomes zero, which the check refuses.
    for (const double microseconds : options.thresholdsUs)
        request.thresholds.emplace_back(
            microseconds > 0 && microseconds < 1e12 ? std::llround(microseconds * 1e3) : 0);
    if (options.iterations)
        request.iterations = std::max<std::int64_t>(*options.iterations, 0);
    if (options.seconds)
        request.seconds = Seconds(*options.seconds);
    return checkSweep(request).map([&] { return request; });
}

SweepStatus followSweep(Sweep& sweep)
{
    const bool watched = errorsGoToTerminal();
    for (std::string told;; std::this_thread::sleep_for(Milliseconds(100))) {
        auto status = sweep.poll();
        if (watched && status.progress != std::exchange(told, status.progress))
            std::cerr << printable(told) << '\n';
        if (status.question)
            sweep.answerLogin(askLoginQuestion(*status.question));
        if (status.state != SweepStatus::State::Running)
            return status;
    }
}

} // namespace

Result<> latency(const LatencyOptions& options)
{
    auto request = sweepRequestOf(options);
    if (!request)
        return failure(request.error());
    const auto settings = loadSettings();
    if (!settings)
        return failure(settings.error());
    request->trafficClass = settings->trafficClass;
    const auto& target = options.target;
    const auto sweep = startSweep(
        {.host = target.host, .peer = target.peer, .sshConfig = target.sshConfig, .sudo = options.sudo},
        std::move(*request));
    const auto status = followSweep(*sweep);
    const auto result = sweep->result();
    for (const auto& warning : result.warnings)
        warn("warning: " + warning);

    // The sizes that were finished before a failure are worth having.
    Result<> printed;
    if (!result.rows.empty())
        printed = printLine(options.json ? sweepJson(result) : printable(sweepText(result)));
    return status.state == SweepStatus::State::Failed ? failure(status.problem) : printed;
}

} // namespace lt::cli
