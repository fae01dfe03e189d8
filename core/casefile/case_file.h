#pragma once

#include "base/files.h"
#include "casefile/case_record.h"

namespace lt {

/// A case's journal, open for appending, and its fold. Only one program can hold it at a time.
class CaseFile {
public:
    /// Creates the file where it is missing; one that stays empty is removed again.
    static Result<CaseFile> open(const std::filesystem::path& path);
    /// For a case that another program writes, or that can't be written: append() then fails with `why`.
    static Result<CaseFile> openToRead(const std::filesystem::path& path, Problem why);

    CaseFile(CaseFile&&) noexcept = default;
    CaseFile& operator=(CaseFile&&) = delete;
    ~CaseFile();

    const std::filesystem::path& path() const { return m_path; }
    /// True until the first event, which must be event::Opened.
    bool isNew() const { return m_size == 0; }
    const CaseRecord& record() const { return m_record; }

    /// Writes the event, then applies it. After a failure, file and record are as they were.
    Result<> append(const Event& event);

    /// Nothing where it can be appended to.
    const std::optional<Problem>& whyOnlyRead() const { return m_whyOnlyRead; }
    /// Applies the lines that another program has added to a case that is only read.
    Result<> catchUp();

private:
    CaseFile(std::filesystem::path path, Descriptor file, bool created);

    std::filesystem::path m_path;
    Descriptor m_file;
    bool m_created;
    std::size_t m_size = 0;
    CaseRecord m_record;
    std::optional<Problem> m_whyOnlyRead;
};

/// Reads a case without changing it, even while another program is writing it.
Result<CaseRecord> readCase(const std::filesystem::path& path);

/// The same from a case file's content. `path` is only for messages.
Result<CaseRecord> caseFrom(std::string_view content, const std::filesystem::path& path);

} // namespace lt
