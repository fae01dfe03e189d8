#pragma once

#include "base/files.h"
#include "wizard/claims.h"

namespace lt {

/// The claims of the cases in some folders: one small file for each case, in a hidden folder beside it.
/// The cases of one program may share a board, on one thread.
class ClaimBoard {
public:
    /// The cases in this folder count too, from now on.
    void lookIn(const std::filesystem::path& caseFolder);

    /// From now on, the cases on this board draw on `kit` in place of their own counts.
    void setKit(const ShiftKit& kit);
    const ShiftKit& kit() const { return m_kit; }
    /// Those that are still in the kit; nothing where it doesn't count this part.
    std::optional<int> sparesLeft(Part part);

    /// Reads the files again. Unless `atOnce`, only a few times a second.
    void refresh(bool atOnce);
    /// Changes whenever the claims or the kit do.
    int revision() const { return m_revision; }
    Claims claimsBesides(const std::filesystem::path& claimFile) const;

    /// While these stay open, no other program decides anything in these folders. Nothing where one does.
    std::optional<std::vector<Descriptor>> lock() const;

    static std::filesystem::path claimFileOf(const std::filesystem::path& caseFile);
    /// Writes a case's claim. That of a live case stays so for as long as `held` is open.
    Result<> post(const std::filesystem::path& caseFile, const CaseClaim& claim, Descriptor& held);

private:
    struct Entry {
        std::string text;
        std::shared_ptr<const CaseClaim> claim;
    };

    /// False where the file is gone, or out of date.
    bool read(const std::filesystem::path& path);

    std::set<std::filesystem::path> m_folders;
    std::map<std::filesystem::path, Entry> m_entries;
    ShiftKit m_kit;
    Instant m_readAt;
    int m_revision = 0;
};

} // namespace lt
