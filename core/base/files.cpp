#include "base/files.h"

#include "base/i18n.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <sys/file.h>
#include <system_error>
#include <unistd.h>

namespace lt {

Descriptor::~Descriptor()
{
    if (m_fd >= 0)
        ::close(m_fd);
}

std::string systemErrorText()
{
    return std::generic_category().message(errno);
}

bool writeAll(int fd, std::string_view bytes)
{
    while (!bytes.empty()) {
        const auto written = ::write(fd, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0)
            bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

Result<std::string> readFile(const std::filesystem::path& path)
{
    constexpr std::size_t largest = std::size_t{1} << 30;
    const auto unreadable = [&](const std::string& why) {
        return badInput(i18n("Can't read %1: %2.", path.string(), why),
                        i18n("Check its name and your rights to it."));
    };
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file)
        return unreadable(systemErrorText());
    std::string content;
    std::array<char, 16384> block; // filled by read
    for (;;) {
        const auto got = ::read(file.get(), block.data(), block.size());
        if (got == 0)
            return content;
        if (got < 0 && errno != EINTR)
            return unreadable(systemErrorText());
        if (got > 0)
            content.append(block.data(), static_cast<std::size_t>(got));
        if (content.size() > largest)
            return unreadable(i18n("it is larger than 1 GiB"));
    }
}

Problem writeProblem(const std::filesystem::path& path)
{
    const bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    return {i18n("Can't write %1: %2.", path.string(), systemErrorText()),
            full ? i18n("Free some disk space, then try again.")
                 : i18n("Choose a file in a folder that you can write to.")};
}

Result<Descriptor> openForAppendingAlone(const std::filesystem::path& path,
                                         std::filesystem::perms rightsIfNew)
{
    // Without O_NONBLOCK, opening a named pipe would wait for a reader.
    Descriptor file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK,
                           static_cast<mode_t>(rightsIfNew)));
    if (!file)
        return failure(writeProblem(path));
    // Some network file systems have no locks; only a lock that someone holds is a reason to stop.
    if (::flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return failure(i18n("%1 is open in another LinkTriage.", path.string()),
                       i18n("Close it there first."));
    return file;
}

bool canWrite(const std::filesystem::path& path)
{
    return ::access(path.c_str(), W_OK) == 0;
}

Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view content)
{
    const auto draft = path.parent_path() / (".linktriage-" + std::to_string(::getpid()) + ".part");
    ::unlink(draft.c_str());
    const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file && writeAll(file.get(), content) && ::fsync(file.get()) == 0 &&
        ::rename(draft.c_str(), path.c_str()) == 0)
        return {};
    auto problem = writeProblem(path);
    ::unlink(draft.c_str());
    return failure(std::move(problem));
}

std::filesystem::path userConfigFolder()
{
    if (const char* folder = std::getenv("XDG_CONFIG_HOME"); folder && *folder)
        return std::filesystem::path(folder) / "linktriage";
    const char* home = std::getenv("HOME");
    return std::filesystem::path(home ? home : "/") / ".config/linktriage";
}

std::vector<std::filesystem::path> configFiles(const std::filesystem::path& name)
{
    std::vector<std::filesystem::path> files;
    for (const auto& folder : {std::filesystem::path("/etc/linktriage"), userConfigFolder()})
        if (std::error_code ignored; std::filesystem::exists(folder / name, ignored))
            files.push_back(folder / name);
    return files;
}

} // namespace lt
