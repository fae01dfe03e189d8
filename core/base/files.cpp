#include "base/files.h"

#include "base/i18n.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <system_error>
#include <unistd.h>

namespace lt {
namespace {

/// Where symbolic links lead, also to a file that doesn't exist yet.
std::filesystem::path finalTarget(std::filesystem::path path)
{
    constexpr int mostLinks = 40;
    std::error_code ignored;
    for (int links = 0; links < mostLinks && std::filesystem::is_symlink(path, ignored); ++links)
        path = path.parent_path() / std::filesystem::read_symlink(path, ignored);
    return path;
}

bool hasAccessList(const Descriptor& file)
{
    return ::fgetxattr(file.get(), "system.posix_acl_access", nullptr, 0) > 0;
}

/// Gives `draft` the owner and rights of `old`. False where it can't stand in for it.
bool takesPlaceOf(const Descriptor& draft, const Descriptor& old)
{
    struct stat status {};
    return ::fstat(old.get(), &status) == 0 && status.st_nlink == 1 && !hasAccessList(old) &&
           !hasAccessList(draft) && ::fchown(draft.get(), status.st_uid, status.st_gid) == 0 &&
           ::fchmod(draft.get(), status.st_mode & ACCESSPERMS) == 0;
}

} // namespace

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

std::optional<std::string> readAll(int fd, std::size_t largest)
{
    std::string content;
    if (struct stat status{}; ::fstat(fd, &status) == 0)
        content.reserve(std::min<std::size_t>(status.st_size, largest));
    std::array<char, 16384> block; // filled by read
    for (ssize_t got = -1; got != 0 && content.size() <= largest;) {
        got = ::read(fd, block.data(), block.size());
        if (got > 0)
            content.append(block.data(), static_cast<std::size_t>(got));
        else if (got < 0 && errno != EINTR)
            return std::nullopt;
    }
    return content;
}

void holdStandardStreams()
{
    // Only for reading, so that printing to a closed stream still fails.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (::fcntl(stream, F_GETFD) < 0 && ::open("/dev/null", O_RDONLY) != stream)
            std::_Exit(EXIT_FAILURE);
}

Result<std::string> readFile(const std::filesystem::path& path, std::size_t largest)
{
    constexpr std::size_t largestStream = 64 << 20;
    const auto unreadable = [&](const std::string& why) {
        return badInput(i18n("Can't read %1: %2.", path.string(), why),
                        i18n("Check its name and your rights to it."));
    };
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0)
        return unreadable(systemErrorText());
    const bool stream = !S_ISREG(status.st_mode) && largest > largestStream;
    largest = stream ? largestStream : largest;
    if (static_cast<std::size_t>(status.st_size) <= largest) {
        auto content = readAll(file.get(), largest);
        if (!content)
            return unreadable(systemErrorText());
        if (content->size() <= largest)
            return std::move(*content);
    }
    return badInput(i18n("Can't read %1: it is larger than %2 MiB.", path.string(), largest >> 20),
                    stream ? i18n("Check its name. If it is the right one, save it as a file first.")
                           : i18n("Check that it is the right file."));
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
    if (!file || !canWrite(path))
        return failure(writeProblem(path));
    // Some network file systems have no locks; only a lock that someone holds is a reason to stop.
    if (::flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return failure(i18n("%1 is open in another LinkTriage.", path.string()),
                       i18n("Close it there first."));
    return file;
}

bool canWrite(const std::filesystem::path& path)
{
    struct stat status {};
    if (::access(path.c_str(), W_OK) != 0 || ::stat(path.c_str(), &status) != 0)
        return false;
    errno = EACCES;
    return (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0;
}

Result<> checkWritable(const std::filesystem::path& path)
{
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) {
        if (errno != ENOENT)
            return failure(writeProblem(path));
    } else if (!S_ISREG(status.st_mode)) {
        return badInput(i18n("%1 is a folder, a pipe or a device.", path.string()), i18n("Name a file."));
    } else if (!canWrite(path)) {
        return badInput(i18n("%1 is read-only, and was left as it is.", path.string()),
                        i18n("Choose another name, or make that file writable."));
    }
    if (::access((finalTarget(path).parent_path() / ".").c_str(), W_OK) != 0)
        return failure(writeProblem(path));
    return {};
}

Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view content,
                             std::filesystem::perms rightsIfNew)
{
    if (auto writable = checkWritable(path); !writable)
        return writable;
    const Descriptor old(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!old && errno != ENOENT)
        return failure(writeProblem(path));
    const auto target = finalTarget(path);
    const auto draft = target.parent_path() / (".linktriage-" + std::to_string(::getpid()) + ".part");
    ::unlink(draft.c_str());
    const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                 static_cast<mode_t>(old ? privateRights : rightsIfNew)));
    const auto fill = [&](const Descriptor& each) {
        return writeAll(each.get(), content) &&
               ::ftruncate(each.get(), static_cast<off_t>(content.size())) == 0 && ::fsync(each.get()) == 0;
    };
    // Where the old file itself must be written, the draft has at least shown that there is room.
    if (file && fill(file) &&
        (!old || takesPlaceOf(file, old)
             ? ::rename(draft.c_str(), target.c_str()) == 0
             : ::ftruncate(file.get(), 0) == 0 && ::unlink(draft.c_str()) == 0 && fill(old)))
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

std::vector<std::filesystem::path> configFolders()
{
    return {"/etc/linktriage", userConfigFolder()};
}

std::vector<std::filesystem::path> configFiles(const std::filesystem::path& name)
{
    std::vector<std::filesystem::path> files;
    for (const auto& folder : configFolders())
        if (std::error_code ignored; std::filesystem::exists(folder / name, ignored))
            files.push_back(folder / name);
    return files;
}

} // namespace lt
