#pragma once

#include "base/clock.h"
#include "base/files.h"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lt::test {

/// Variables to set on top of this process's own.
using Environment = std::map<std::string, std::string>;

/// Long enough for a busy machine: passing it means a hang.
inline constexpr Milliseconds patience = Seconds(100);

/// Calls `holds` until it does; false after `patience`.
bool eventually(const std::function<bool()>& holds);

/// False for a zombie too.
bool isRunning(int pid);

/// Whether `pids`, numbers with white space between them, names some processes and none of them runs.
bool allEnded(const std::string& pids);

/// A child process with pipes for its standard streams, killed at the end of the test.
/// Its output is collected during every call that waits.
class Process {
public:
    /// Looks for the program on PATH; no shell is involved. Throws where it can't start.
    explicit Process(const std::vector<std::string>& argv, const Environment& environment = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    int pid() const { return m_pid; }

    /// False where the process no longer reads.
    bool write(std::string_view bytes, Milliseconds timeout = patience);
    bool writeLine(const std::string& line) { return write(line + '\n'); }
    void closeInput() { m_input = Descriptor(); }

    /// The next line of standard output without its line break; nothing at the end or after `timeout`.
    std::optional<std::string> readLine(Milliseconds timeout = patience);

    /// The standard output that readLine has not taken, and all standard error so far.
    const std::string& output();
    const std::string& errors();

    void signal(int number) const;

    /// The exit status, or 128 plus the signal that ended it. Throws after `timeout`.
    int wait(Milliseconds timeout = patience);

private:
    bool collect(Milliseconds timeout);
    bool collectUntil(const std::function<bool()>& done, Milliseconds timeout);

    std::string m_name;
    int m_pid = 0;
    std::optional<int> m_status;
    Descriptor m_input;
    Descriptor m_outputPipe;
    Descriptor m_errorPipe;
    std::string_view m_unsent;
    std::string m_output;
    std::string m_errors;
};

struct Finished {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a program to its end with `input` as its standard input. Throws after `timeout`.
Finished run(const std::vector<std::string>& argv, std::string_view input = {},
             const Environment& environment = {}, Milliseconds timeout = patience);

/// Its standard output. Throws, with all that it printed, unless its status is 0.
std::string outputOf(Finished finished);

} // namespace lt::test
