#pragma once

#include "casefile/case_record.h"

namespace lt {

enum class CauseStatus { Found, Open, RuledOut, NotTested };
constexpr auto namesOf(CauseStatus)
{
    return names("found", "open", "ruled_out", "not_tested");
}

/// "Found", "Not ruled out", "Ruled out" or "Not tested".
std::string causeStatusText(CauseStatus status);

/// What a case's trials say of one thing that can make a link look bad.
struct CauseChecked {
    std::string id; ///< A part's name, "contact", or a Cause's name.
    std::string name;
    CauseStatus status = CauseStatus::NotTested;
    std::string evidence; ///< Whole sentences.
};

/// The parts that the link is made of, from the node to the far end.
std::vector<Part> partsFromNode(const CaseRecord& record);

/// Every part, a bad contact, and each cause that is no part. What is "found" is what the verdict names.
/// Empty while the case is open.
std::vector<CauseChecked> causesOf(const CaseRecord& record);

} // namespace lt
