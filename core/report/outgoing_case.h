#pragma once

#include "base/result.h"
#include "casefile/case_record.h"
#include "report/masker.h"

#include <filesystem>

namespace lt {

enum class Masking {
    None,
    WithoutPhotos,
    WithPhotos, ///< Which may show what the text no longer does.
};

constexpr Masking maskingFor(bool mask, bool keepPhotos)
{
    return !mask ? Masking::None : keepPhotos ? Masking::WithPhotos : Masking::WithoutPhotos;
}

/// A case as it leaves the site. Every output is made from this, so none can show more than it holds.
struct OutgoingCase {
    std::filesystem::path path;
    /// The case file to attach. It has nothing that was removed or replaced, and no local path.
    std::string journal;
    CaseRecord record;
    std::vector<Alias> aliases; ///< For the sender alone.
    bool photosLeftOut = false;
};

/// `unsaved` are events that belong to the case but couldn't be written to its file.
Result<OutgoingCase> outgoingCase(const std::filesystem::path& caseFile, const std::vector<Event>& unsaved,
                                  Masking masking);

} // namespace lt
