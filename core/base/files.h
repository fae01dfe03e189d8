#pragma once

#include "base/result.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lt {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int fd = -1) : m_fd(fd) {}
    ~Descriptor();
    Descriptor(Descriptor&& other) noexcept : m_fd(std::exchange(other.m_fd, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept
    {
        std::swap(m_fd, other.m_fd);
        return *this;
    }

    int get() const { return m_fd; }
    explicit operator bool() const { return m_fd >= 0; }

private:
    int m_fd;
};

/// The system's words for errno.
std::string systemErrorText();

/// Writes all of `bytes`; false, with errno set, where it can't.
bool writeAll(int fd, std::string_view bytes);

/// Reads to the end, or until there is more than `largest`; nothing, with errno set, where it can't.
std::optional<std::string> readAll(int fd, std::size_t largest);

/// Call it first in main(). A file that took a closed stream's number would get what is printed.
void holdStandardStreams();

/// Room for any file of settings or a template.
inline constexpr std::size_t largestSettingsFile = 1 << 20;

/// A whole file. A pipe or a device may never end, so it is read up to 64 MiB at most.
Result<std::string> readFile(const std::filesystem::path& path, std::size_t largest = 1 << 30);

/// The rights of a new case, which names hosts and people.
inline constexpr std::filesystem::perms privateRights{0600};

/// Leaves either the whole new content or the file as it was. A file keeps its rights, its owner and the
/// links to it, and a read-only one is refused.
Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view content,
                             std::filesystem::perms rightsIfNew = std::filesystem::perms{0666});

/// Fails where writeFileAtomically() would refuse `path`.
Result<> checkWritable(const std::filesystem::path& path);

/// A file that is made where it is missing, and that only this program appends to while it stays open.
Result<Descriptor> openForAppendingAlone(const std::filesystem::path& path,
                                         std::filesystem::perms rightsIfNew);

/// False, with errno set, where the user may not write to it. A read-only file stays so for root.
bool canWrite(const std::filesystem::path& path);

/// The problem of a write to `path` that has just failed, from errno.
Problem writeProblem(const std::filesystem::path& path);

/// The user's own folder for LinkTriage's settings: linktriage/ under $XDG_CONFIG_HOME or ~/.config.
/// It may not exist yet.
std::filesystem::path userConfigFolder();

/// /etc/linktriage, then userConfigFolder().
std::vector<std::filesystem::path> configFolders();

/// The files called `name` that exist in configFolders(), in that order.
std::vector<std::filesystem::path> configFiles(const std::filesystem::path& name);

} // namespace lt
