#pragma once

#include "casefile/case_record.h"

namespace lt {

/// Something that a person can fill in, under a key of CaseRecord::paperwork.
struct PaperworkField {
    std::string key;   ///< "cable_serial".
    std::string label; ///< "Serial number"; the part, where there is one, goes in a heading above it.
    bool required = false;
    bool severalLines = false;
    std::optional<Part> part; ///< The returned part that it belongs to.

    /// The key without its part: "serial".
    std::string stem() const;
};

inline constexpr std::string_view notesKey = "notes";
inline constexpr std::string_view symptomKey = "symptom";
inline constexpr std::string_view firstSeenKey = "first_seen";
inline constexpr std::string_view rmaNumberKey = "rma_number";
inline constexpr std::string_view serverSerialKey = "server_serial";
/// More names to mask, which the report itself never shows.
inline constexpr std::string_view maskAlsoKey = "mask_also";
inline constexpr std::string_view replacementPrefix = "replacement_";

/// The parts that the verdict sends back; none unless it is "faulty".
std::vector<Part> returnedParts(const CaseRecord& record);

/// The template of a part's request. An empty one changes nothing.
VendorTemplate templateFor(const CaseRecord& record, Part part);

/// The references on a part's request, or with no part, on any report of this case.
std::vector<PaperworkField> referenceFields(const CaseRecord& record, std::optional<Part> part);

/// What is printed on a returned part, and on its replacement.
std::vector<PaperworkField> unitFields(const CaseRecord& record, Part part);

/// `field` for one part's request alone: "cable_rma_number".
PaperworkField fieldOfPart(PaperworkField field, Part part);

/// Everything that a form asks of this case, in its order.
std::vector<PaperworkField> paperworkFieldsFor(const CaseRecord& record);

/// Whether a report of this case has a place for the key, or would have with another verdict.
bool isKnownField(const CaseRecord& record, const std::string& key);

/// Empty where nothing was typed.
std::string typedValue(const CaseRecord& record, std::string_view key);

} // namespace lt
