#pragma once

#include "base/result.h"
#include "casefile/case_record.h"

namespace lt {

/// What stays the same from case to case, kept in site.json in the user's settings folder.
struct SiteDetails {
    std::map<std::string, std::string>
        paperwork;          ///< Only technician, company, contact, ship_to and contract.
    std::string templateId; ///< Empty: none.
    std::string paper;      ///< Empty: not chosen yet.
    bool mask = false;      ///< Whether reports are masked unless the user says otherwise.

    bool operator==(const SiteDetails&) const = default;

    /// Takes those of `values` that are the site's. An empty one is forgotten.
    void take(const std::map<std::string, std::string>& values);
    /// Those that the case has a place for, and never had a value for.
    std::map<std::string, std::string> lackingIn(const CaseRecord& record) const;
};

/// The user's, or else those in /etc/linktriage. Empty where there are none.
Result<SiteDetails> loadSiteDetails();

Result<> saveSiteDetails(const SiteDetails& details);

} // namespace lt
