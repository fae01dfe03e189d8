#pragma once

#include "casefile/case_record.h"

namespace lt {

/// Something that a person can fill in, under a key of CaseRecord::paperwork.
struct PaperworkField {
    std::string key;   ///< "cable_serial".
    std::string label; ///< "Serial number"; the part, where there is one, goes in a heading above it.
    bool severalLines = false;
    bool onlyForRma = false;
    std::optional<Part> part; ///< The returned part that it describes.
};

inline constexpr std::string_view notesKey = "notes";

/// Every field that reports have a place for, in the order of a form.
const std::vector<PaperworkField>& paperworkFields();

/// Those that apply to this case: RMA and part fields only where there is that part to return.
std::vector<PaperworkField> paperworkFieldsFor(const CaseRecord& record);

} // namespace lt
