#include "casefile/case_file.h"

#include "base/i18n.h"
#include "casefile/event_codec.h"
#include "casefile/replay.h"

#include <fcntl.h>
#include <unistd.h>

namespace lt {
namespace {

struct Replayed {
    CaseRecord record;
    std::size_t wholeBytes = 0; ///< What follows is a torn line.
};

tl::unexpected<Problem> notACase(const std::filesystem::path& path)
{
    return badInput(i18n("%1 is not a LinkTriage case.", path.string()),
                    i18n("Name a case file, or a file that doesn't exist yet to start a new case."));
}

tl::unexpected<Problem> refusalOf(const std::filesystem::path& path, int lineNumber, const BadLine& bad)
{
    if (bad.kind == BadLine::Kind::NotACase)
        return notACase(path);
    if (bad.kind == BadLine::Kind::LaterFormat)
        return badInput(i18n("%1 has case format %2, and this program reads up to %3.", path.string(),
                             bad.format, caseFormat),
                        i18n("Open it with a newer LinkTriage."));
    return badInput(
        i18n("%1 is damaged at line %2: %3.", path.string(), lineNumber, bad.damage),
        i18n("The file was left as it is. Restore it from a copy, or keep only the lines before that one."));
}

Result<Replayed> replay(const std::filesystem::path& path, std::string_view content)
{
    std::string_view rest = withoutTornLine(content);
    if (rest.empty() && !caseOpening.starts_with(content.substr(0, caseOpening.size())))
        return notACase(path);
    Replayed replayed{.wholeBytes = rest.size()};
    for (int number = 1; !rest.empty(); ++number) {
        const auto line = rest.substr(0, rest.find('\n'));
        if (const auto bad = replayLine(replayed.record, line, number == 1))
            return refusalOf(path, number, *bad);
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    return replayed;
}

/// After those that were set aside earlier.
Result<> setAside(const std::filesystem::path& path, std::string_view tornLine)
{
    return openForAppendingAlone(path, privateRights).and_then([&](const Descriptor& file) -> Result<> {
        const bool first = ::lseek(file.get(), 0, SEEK_END) == 0;
        if (writeAll(file.get(), (first ? "" : "\n") + std::string(tornLine)) && ::fsync(file.get()) == 0)
            return {};
        return failure(writeProblem(path));
    });
}

Result<Replayed> replayBegun(const std::filesystem::path& path, std::string_view content)
{
    auto replayed = replay(path, content);
    if (replayed && replayed->wholeBytes == 0)
        return badInput(i18n("%1 holds no case yet.", path.string()),
                        i18n("Start one with linktriage-cli diagnose."));
    return replayed;
}

/// Readings come every second and can be taken again; what a person did or was told can't.
bool mustReachTheDisk(const Event& event)
{
    return !std::holds_alternative<event::Covered>(event.what) &&
           !std::holds_alternative<event::CountersChanged>(event.what) &&
           !std::holds_alternative<event::LatencyMeasured>(event.what) &&
           !std::holds_alternative<event::LinkChanged>(event.what);
}

} // namespace

CaseFile::CaseFile(std::filesystem::path path, Descriptor file, bool created)
    : m_path(std::move(path)), m_file(std::move(file)), m_created(created)
{
}

CaseFile::~CaseFile()
{
    // Not a link to it, which was there before.
    if (std::error_code gone; m_file && m_created && isNew())
        ::unlink(std::filesystem::canonical(m_path, gone).c_str());
}

Result<CaseFile> CaseFile::open(const std::filesystem::path& path)
{
    std::error_code ignored;
    const auto status = std::filesystem::status(path, ignored);
    const bool existed = std::filesystem::exists(status);
    if (existed && !std::filesystem::is_regular_file(status))
        return notACase(path);
    auto opened = openForAppendingAlone(path, privateRights);
    if (!opened)
        return failure(opened.error());
    Descriptor descriptor = std::move(*opened);

    const auto content = readFile(path);
    if (!content)
        return failure(content.error());
    auto replayed = replay(path, *content);
    if (!replayed)
        return failure(replayed.error());
    if (replayed->wholeBytes < content->size()) {
        const auto kept =
            setAside(path.string() + ".torn", std::string_view(*content).substr(replayed->wholeBytes));
        if (!kept)
            return failure(kept.error());
        if (::ftruncate(descriptor.get(), static_cast<off_t>(replayed->wholeBytes)) != 0)
            return failure(writeProblem(path));
    } else if (!content->empty() && !content->ends_with('\n')) {
        if (!writeAll(descriptor.get(), "\n"))
            return failure(writeProblem(path));
        ++replayed->wholeBytes;
    }

    CaseFile file(path, std::move(descriptor), !existed);
    file.m_size = replayed->wholeBytes;
    file.m_record = std::move(replayed->record);
    return file;
}

Result<CaseFile> CaseFile::openToRead(const std::filesystem::path& path, Problem why)
{
    if (std::error_code ignored; std::filesystem::is_other(path, ignored))
        return notACase(path);
    auto replayed =
        readFile(path).and_then([&](const std::string& content) { return replayBegun(path, content); });
    if (!replayed)
        return failure(replayed.error());
    CaseFile file(path, Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC)), false);
    file.m_size = replayed->wholeBytes;
    file.m_record = std::move(replayed->record);
    file.m_whyOnlyRead = std::move(why);
    return file;
}

Result<> CaseFile::catchUp()
{
    constexpr off_t mostAtOnce = 32 << 20;
    const off_t added = ::lseek(m_file.get(), 0, SEEK_END) - static_cast<off_t>(m_size);
    if (!m_whyOnlyRead || added <= 0)
        return {};
    std::string bytes(static_cast<std::size_t>(std::min(added, mostAtOnce)), '\0');
    const auto got = ::pread(m_file.get(), bytes.data(), bytes.size(), static_cast<off_t>(m_size));
    std::string_view rest(bytes.data(), got > 0 ? static_cast<std::size_t>(got) : 0);
    for (auto length = rest.find('\n'); length != std::string_view::npos; length = rest.find('\n')) {
        if (replayLine(m_record, rest.substr(0, length), false))
            return badInput(i18n("%1 goes on with a damaged line.", m_path.string()),
                            i18n("What came before it is shown."));
        m_size += length + 1;
        rest.remove_prefix(length + 1);
    }
    return {};
}

Result<> CaseFile::append(const Event& event)
{
    if (m_whyOnlyRead)
        return failure(*m_whyOnlyRead);
    const std::string line = encodeEvent(event) + '\n';
    if (!writeAll(m_file.get(), line) || (mustReachTheDisk(event) && ::fdatasync(m_file.get()) != 0)) {
        auto problem = writeProblem(m_path);
        // Should this fail too, the next open sets the torn line aside.
        std::ignore = ::ftruncate(m_file.get(), static_cast<off_t>(m_size));
        return failure(std::move(problem));
    }
    m_size += line.size();
    m_record.apply(event);
    return {};
}

Result<CaseRecord> readCase(const std::filesystem::path& path)
{
    return readFile(path).and_then([&](const std::string& content) { return caseFrom(content, path); });
}

Result<CaseRecord> caseFrom(std::string_view content, const std::filesystem::path& path)
{
    return replayBegun(path, content).map([](Replayed replayed) { return std::move(replayed.record); });
}

} // namespace lt
