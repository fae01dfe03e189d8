#include "support/process.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <fcntl.h>
#include <iterator>
#include <poll.h>
#include <spawn.h>
#include <sstream>
#include <stdexcept>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace lt::test {
namespace {

struct Pipe {
    Pipe()
    {
        std::array<int, 2> ends{};
        if (::pipe2(ends.data(), O_CLOEXEC) != 0)
            throw std::runtime_error("can't make a pipe: " + systemErrorText());
        reader = Descriptor(ends[0]);
        writer = Descriptor(ends[1]);
    }

    Descriptor reader;
    Descriptor writer;
};

std::vector<std::string> environmentWith(const Environment& extra)
{
    std::vector<std::string> entries;
    for (char** entry = environ; *entry; ++entry) {
        const std::string text = *entry;
        if (!extra.contains(text.substr(0, text.find('='))))
            entries.push_back(text);
    }
    for (const auto& [name, value] : extra)
        entries.emplace_back(name).append("=").append(value);
    return entries;
}

std::vector<char*> pointersTo(const std::vector<std::string>& strings)
{
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (const auto& text : strings)
        pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

/// Writes without raising SIGPIPE, and without changing how the code under test handles it.
ssize_t writeQuietly(int fd, std::string_view bytes)
{
    sigset_t brokenPipe;
    sigset_t before;
    sigemptyset(&brokenPipe);
    sigaddset(&brokenPipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &brokenPipe, &before);
    const auto written = ::write(fd, bytes.data(), bytes.size());
    const timespec now{};
    sigtimedwait(&brokenPipe, nullptr, &now);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return written;
}

void readInto(std::string& text, Descriptor& pipe)
{
    std::array<char, 65536> block; // filled by read
    const auto got = ::read(pipe.get(), block.data(), block.size());
    if (got > 0)
        text.append(block.data(), static_cast<std::size_t>(got));
    else
        pipe = Descriptor();
}

} // namespace

bool eventually(const std::function<bool()>& holds)
{
    for (const Instant start = steadyNow(); !holds(); std::this_thread::sleep_for(Milliseconds(20)))
        if (steadyNow() - start > patience)
            return false;
    return true;
}

bool isRunning(int pid)
{
    const auto stat = readFile("/proc/" + std::to_string(pid) + "/stat");
    return stat && !stat->empty() && stat->compare(stat->rfind(')'), 3, ") Z") != 0;
}

bool allEnded(const std::string& pids)
{
    std::istringstream numbers(pids);
    const std::vector<int> all(std::istream_iterator<int>(numbers), {});
    return !all.empty() && std::ranges::none_of(all, isRunning);
}

Process::Process(const std::vector<std::string>& argv, const Environment& environment) : m_name(argv.at(0))
{
    Pipe in;
    Pipe out;
    Pipe err;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in.reader.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out.writer.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err.writer.get(), STDERR_FILENO);
    // An ignored signal is inherited, and would hide how the child handles it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    const int error = posix_spawnp(&m_pid, m_name.c_str(), &actions, &attributes, pointersTo(argv).data(),
                                   pointersTo(environmentWith(environment)).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        throw std::system_error(error, std::generic_category(), "can't start " + m_name);
    m_input = std::move(in.writer);
    m_outputPipe = std::move(out.reader);
    m_errorPipe = std::move(err.reader);
    ::fcntl(m_input.get(), F_SETFL, O_NONBLOCK);
}

Process::~Process()
{
    if (m_status)
        return;
    ::kill(m_pid, SIGKILL);
    ::waitpid(m_pid, nullptr, 0);
}

/// Moves what can be moved through the three pipes; false where nothing could within `timeout`.
bool Process::collect(Milliseconds timeout)
{
    std::array<pollfd, 3> pipes{{{m_unsent.empty() ? -1 : m_input.get(), POLLOUT, 0},
                                 {m_outputPipe.get(), POLLIN, 0},
                                 {m_errorPipe.get(), POLLIN, 0}}};
    if (::poll(pipes.data(), pipes.size(), static_cast<int>(timeout.count())) <= 0)
        return false;
    if (pipes[0].revents) {
        if (const auto written = writeQuietly(m_input.get(), m_unsent); written >= 0)
            m_unsent.remove_prefix(static_cast<std::size_t>(written));
        else
            closeInput();
    }
    if (pipes[1].revents)
        readInto(m_output, m_outputPipe);
    if (pipes[2].revents)
        readInto(m_errors, m_errorPipe);
    return true;
}

bool Process::collectUntil(const std::function<bool()>& done, Milliseconds timeout)
{
    const auto deadline = steadyNow() + timeout;
    while (!done()) {
        collect(Milliseconds(5));
        if (steadyNow() > deadline)
            return done();
    }
    return true;
}

bool Process::write(std::string_view bytes, Milliseconds timeout)
{
    m_unsent = bytes;
    collectUntil([&] { return m_unsent.empty() || !m_input; }, timeout);
    return std::exchange(m_unsent, {}).empty();
}

std::optional<std::string> Process::readLine(Milliseconds timeout)
{
    const auto complete = [&] { return m_output.find('\n') != std::string::npos || !m_outputPipe; };
    if (!collectUntil(complete, timeout) || m_output.empty())
        return std::nullopt;
    auto line = m_output.substr(0, m_output.find('\n'));
    m_output.erase(0, line.size() + 1);
    return line;
}

const std::string& Process::output()
{
    collect({});
    return m_output;
}

const std::string& Process::errors()
{
    collect({});
    return m_errors;
}

void Process::signal(int number) const
{
    if (!m_status)
        ::kill(m_pid, number);
}

int Process::wait(Milliseconds timeout)
{
    const auto ended = [&] {
        int status = 0;
        if (!m_status && ::waitpid(m_pid, &status, WNOHANG) == m_pid)
            m_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        return m_status.has_value();
    };
    collectUntil(ended, timeout);
    if (!m_status)
        throw std::runtime_error(m_name + " did not end in time. Its standard error: " + m_errors);
    const int status = *m_status;
    // Not to the end of file: a grandchild may hold the pipes open.
    collectUntil([&] { return !collect({}); }, timeout);
    return status;
}

Finished run(const std::vector<std::string>& argv, std::string_view input, const Environment& environment,
             Milliseconds timeout)
{
    Process process(argv, environment);
    process.write(input, timeout);
    process.closeInput();
    const int status = process.wait(timeout);
    return {status, process.output(), process.errors()};
}

std::string outputOf(Finished finished)
{
    if (finished.status != 0)
        throw std::runtime_error("status " + std::to_string(finished.status) + ": " + finished.out +
                                 finished.err);
    return std::move(finished.out);
}

} // namespace lt::test
