#include "ssh/child.h"

#include "base/i18n.h"
#include "base/text.h"

#include <csignal>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lt::ssh {
namespace {

/// Unlike a pipe, it never blocks a child that nobody is reading from.
Descriptor memoryFile()
{
    return Descriptor(::memfd_create("linktriage", MFD_CLOEXEC));
}

std::string headOf(const Descriptor& file, std::size_t limit)
{
    struct stat facts {};
    ::fstat(file.get(), &facts);
    std::string text(std::min<std::size_t>(facts.st_size, limit), '\0');
    text.resize(std::max<ssize_t>(::pread(file.get(), text.data(), text.size(), 0), 0));
    return text;
}

} // namespace

Result<Child> Child::start(const std::vector<std::string>& argv, int input, int output)
{
    std::vector<char*> words;
    words.reserve(argv.size() + 1);
    for (const auto& word : argv)
        words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);

    auto errors = memoryFile();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int pid = 0;
    const bool failed = (errno = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)) ||
                        (errno = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)) ||
                        (errno = posix_spawn_file_actions_adddup2(&actions, errors.get(), STDERR_FILENO)) ||
                        (errno = posix_spawnp(&pid, words[0], &actions, nullptr, words.data(), environ));
    const auto why = systemErrorText();
    posix_spawn_file_actions_destroy(&actions);
    if (failed)
        return failure(i18n("can't run %1: %2.", argv[0], why),
                       i18n("Check that OpenSSH's client (openssh-client) is installed on this computer."));
    return Child(pid, std::move(errors));
}

Child::Child(Child&& other) noexcept
    : m_pid(std::exchange(other.m_pid, 0)), m_errors(std::move(other.m_errors))
{
}

Child::~Child()
{
    if (m_pid == 0)
        return;
    ::kill(m_pid, SIGTERM);
    if (wait(Deadline(Milliseconds(200))))
        return;
    ::kill(m_pid, SIGKILL);
    ::waitpid(m_pid, nullptr, 0);
}

std::optional<int> Child::wait(const Deadline& deadline, const Cancellation& cancellation)
{
    int status = 0;
    while (::waitpid(m_pid, &status, WNOHANG) == 0) {
        pollfd cancelled{cancellation.descriptor(), POLLIN, 0};
        if (deadline.passed() || ::poll(&cancelled, 1, 2) > 0)
            return std::nullopt;
    }
    m_pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::string Child::complaint() const
{
    auto text = headOf(m_errors, 1000);
    std::erase(text, '\r');
    return std::string(trimmed(printableLine(text)));
}

Result<ToolOutput> runTool(const std::vector<std::string>& argv, std::string_view input,
                           const Cancellation& cancellation)
{
    const auto in = memoryFile();
    const auto out = memoryFile();
    if (!in || !out || !writeAll(in.get(), input) || ::lseek(in.get(), 0, SEEK_SET) != 0)
        return failure(i18n("can't run %1: %2.", argv[0], systemErrorText()),
                       i18n("Close some programs, then try again."));
    auto child = Child::start(argv, in.get(), out.get());
    if (!child)
        return failure(child.error());
    const Deadline deadline(Seconds(60));
    const auto status = child->wait(deadline, cancellation);
    if (!status)
        return failure(i18n("%1 did not finish in %2.", argv[0], deadline.text()),
                       i18n("Look for a Match exec line in the SSH configuration that hangs."));
    return ToolOutput{*status, headOf(out, 1 << 28), child->complaint()};
}

} // namespace lt::ssh
