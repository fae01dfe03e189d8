#pragma once

// One return for many parts.

#include "report/outgoing_case.h"
#include "report/report.h"

namespace lt {

struct WantedCase {
    std::filesystem::path file;
    std::vector<Part> parts; ///< Empty: all that it returns.
};

struct ChosenCase {
    std::filesystem::path file;
    std::vector<Part> parts;
    CaseRecord record;
};

struct ChosenCases {
    std::vector<ChosenCase> cases;
    std::vector<std::string> leftOut; ///< Which and why, a sentence each.
};

/// Leaves out practice cases, those with nothing to return, and all but the furthest copy of a case.
/// Fails where a file can't be read, or no case is left.
Result<ChosenCases> chooseCases(const std::vector<WantedCase>& wanted);

struct ShipmentItem {
    std::size_t source = 0; ///< Among the shipment's cases.
    Report report;          ///< With this part's request alone.

    const PartToReturn& request() const { return report.returns.front(); }
    /// Of its identity or its references; empty where unknown.
    std::string value(std::string_view key) const;
};

struct Shipment {
    std::vector<OutgoingCase> cases;
    std::vector<ShipmentItem> items; ///< By vendor, and within that as they were added.
    Instant madeAt = steadyNow();

    void add(OutgoingCase source, const std::vector<Part>& parts);
};

/// "Return of 12 parts".
std::string shipmentTitle(const Shipment& shipment);
/// What is asked of the vendor, and what a reader must know of masking.
std::string coverText(const Shipment& shipment);
/// The references. One that differs between the parts says so.
std::vector<ReportField> coverFields(const Shipment& shipment);
/// How many there are of each part number.
ReportTable contentsTable(const Shipment& shipment);
/// A row for each item. It names no host.
ReportTable packingList(const Shipment& shipment);

/// What the sender should check, in whole sentences.
std::vector<std::string> doubtsAbout(const Shipment& shipment);

std::string shipmentText(const Shipment& shipment);
std::string shipmentJson(const Shipment& shipment);
std::string packingListCsv(const Shipment& shipment);

} // namespace lt
