#pragma once

#include "base/result.h"
#include "ssh/deadline.h"
#include "ssh/interrupt.h"

#include <optional>
#include <vector>

namespace lt::ssh {

/// A local program that lives no longer than this object.
class Child {
public:
    /// Looks for the program on PATH; no shell is involved.
    static Result<Child> start(const std::vector<std::string>& argv, int input, int output);

    Child(Child&& other) noexcept;
    ~Child();

    /// The exit status; nothing where it is still running at the deadline or on cancellation.
    std::optional<int> wait(const Deadline& deadline, const Cancellation& cancellation = {});

    /// Its standard error so far, as one printable line.
    std::string complaint() const;

private:
    Child(int pid, Descriptor errors) : m_pid(pid), m_errors(std::move(errors)) {}

    int m_pid;
    Descriptor m_errors;
};

struct ToolOutput {
    int status = 0;
    std::string out;
    std::string complaint;
};

/// Runs one of OpenSSH's programs, or one that its configuration names, to its end.
Result<ToolOutput> runTool(const std::vector<std::string>& argv, std::string_view input,
                           const Cancellation& cancellation);

} // namespace lt::ssh
