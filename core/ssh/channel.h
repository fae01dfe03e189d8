#pragma once

#include "base/clock.h"
#include "base/result.h"
#include "ssh/interrupt.h"

#include <memory>
#include <string>
#include <string_view>

namespace lt::ssh {

class Stream;

struct Received {
    enum class Kind {
        data,    ///< `bytes` holds some standard output, cut anywhere.
        silence, ///< The time ran out, or the waker was woken.
        end,     ///< The command closed its output, and all of it has been read.
    };
    Kind kind = Kind::silence;
    std::string bytes;
};

/// A command running on a node. It keeps its connection open.
class Channel {
public:
    explicit Channel(std::unique_ptr<Stream> stream);
    Channel(Channel&&) noexcept;
    Channel& operator=(Channel&&) noexcept;
    ~Channel();

    /// Fails when the connection is dead or cancelled. A node that has stopped answering counts as dead
    /// after ServerAliveInterval times one more than ServerAliveCountMax: 40 s unless configured.
    Result<Received> read(Milliseconds timeout, const Waker* waker = nullptr);

    /// Makes `bytes` the next that are read.
    void putBack(std::string_view bytes);

    /// Sends all of `bytes` to the command's standard input.
    Result<> write(std::string_view bytes, Milliseconds timeout = Seconds(60));
    void closeInput();

    /// The last 64 KiB of standard error that has arrived. It is the node's text: see printable().
    std::string errors() const;

    /// The exit status, 128 plus the signal that ended the command, or 255 where the node gave neither.
    Result<int> wait(Milliseconds timeout);

private:
    std::unique_ptr<Stream> m_stream;
};

} // namespace lt::ssh
