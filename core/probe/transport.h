#pragma once

#include "base/result.h"
#include "probe/basics.h"

namespace lt::probe {

inline constexpr std::size_t messageBytes = 64;
using MessageBytes = std::array<std::byte, messageBytes>;

/// Carries messages to one other node, reliably and in order. Success allocates nothing.
class Transport {
public:
    virtual ~Transport() = default;

    virtual Result<> send(const MessageBytes& message) = 0;

    /// False where nothing has come by `deadline`.
    virtual Result<bool> receive(MessageBytes& message, Clock::time_point deadline) = 0;
};

} // namespace lt::probe
