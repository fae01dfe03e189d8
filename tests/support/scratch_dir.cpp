#include "support/scratch_dir.h"

#include "base/files.h"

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
    if (const auto written = writeFileAtomically(file, content); !written)
        throw std::runtime_error(written.error().text());
    return file;
}

std::string contentOf(const std::filesystem::path& path)
{
    auto content = readFile(path);
    if (!content)
        throw std::runtime_error(content.error().text());
    return std::move(*content);
}

} // namespace lt::test
