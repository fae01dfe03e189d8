#include "report/zip_archive.h"

#include "base/i18n.h"

#include <zip.h>

#include <array>
#include <memory>

namespace lt {
namespace {

using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using ZipArchive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

tl::unexpected<Problem> zipFailure(const std::string& why)
{
    return failure(i18n("Can't pack the zip file: %1.", why), i18n("Save the report as a PDF instead."));
}

bool addToZip(zip_t* archive, const ArchivedFile& file)
{
    zip_source_t* source = zip_source_buffer(archive, file.content.data(), file.content.size(), 0);
    const zip_int64_t index =
        source ? zip_file_add(archive, file.name.c_str(), source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    // libzip's own default lets everyone write to what is unpacked.
    constexpr zip_uint32_t plainFile = 0100644;
    return zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, plainFile << 16) == 0;
}

Result<std::string> bytesOf(zip_source_t* source)
{
    std::string bytes;
    std::array<char, 16384> block{};
    zip_int64_t got = zip_source_open(source) == 0 ? 1 : -1;
    while (got > 0 && (got = zip_source_read(source, block.data(), block.size())) > 0)
        bytes.append(block.data(), static_cast<std::size_t>(got));
    if (got < 0)
        return zipFailure(zip_error_strerror(zip_source_error(source)));
    return bytes;
}

} // namespace

Result<std::string> zipOf(const std::vector<ArchivedFile>& files)
{
    const ZipSource memory(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    ZipArchive archive(memory ? zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr) : nullptr,
                       zip_discard);
    if (!archive)
        return zipFailure(i18n("there is not enough memory"));
    // The archive has taken over our reference, and the bytes must outlive it.
    zip_source_keep(memory.get());

    for (const ArchivedFile& file : files)
        if (!addToZip(archive.get(), file))
            return zipFailure(zip_strerror(archive.get()));
    // Closing frees the archive only where it succeeds.
    zip_t* closing = archive.release();
    if (zip_close(closing) != 0) {
        archive.reset(closing);
        return zipFailure(zip_strerror(closing));
    }
    return bytesOf(memory.get());
}

} // namespace lt
