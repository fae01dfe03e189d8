#include "support/scratch_dir.h"

#include "base/files.h"
#include "support/or_throw.h"

#include <cstdlib>
#include <stdexcept>

namespace lt::test {

ScratchDir::ScratchDir()
{
    std::string pattern = std::filesystem::temp_directory_path() / "linktriage-XXXXXX";
    if (!mkdtemp(pattern.data()))
        throw std::runtime_error("can't create " + pattern);
    m_path = pattern;
}

ScratchDir::~ScratchDir()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::filesystem::path ScratchDir::write(const std::filesystem::path& name, std::string_view content) const
{
    auto file = m_path / name;
    std::filesystem::create_directories(file.parent_path());
    orThrow(writeFileAtomically(file, content));
    return file;
}

SettingsDir::SettingsDir()
{
    ::setenv("XDG_CONFIG_HOME", path().c_str(), 1);
}

void writeScript(const std::filesystem::path& path, const std::string& commands)
{
    std::filesystem::remove(path); // it may be a link to a stand-in
    orThrow(writeFileAtomically(path, "#!/bin/sh\n" + commands + '\n'));
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
}

std::string contentOf(const std::filesystem::path& path)
{
    return orThrow(readFile(path));
}

} // namespace lt::test
