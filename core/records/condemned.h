#pragma once

#include "casefile/case_record.h"
#include "records/return_state.h"

namespace lt::records {

/// A part that a case found bad, with what tells it from others of its kind.
struct Condemned {
    Part part = Part::Cable;
    std::string serial; ///< Empty for a switch port.
    std::string guid;   ///< Of an adapter, or of a port's switch.
    std::string switchName;
    std::optional<int> port;
    std::string portLabel;

    std::string caseId;
    Instant caseOpenedAt;
    Instant at;

    // For its return. For a port, the vendor and the numbers are its switch's.
    Unit unit; ///< As its case names it.
    std::string vendor;
    std::string partNumber;
    std::string printedSerial; ///< As read or typed, even where it is too plain to know a part by.
    std::string host;
    std::string rack;
    std::string ticket;
    ReturnStatus status;

    bool operator==(const Condemned&) const = default;

    /// Whether a later case could know it again.
    bool recognisable() const;
    /// "cable MT2041X0017", "leaf1 port 2".
    std::string text() const;
};

/// The faulty parts and bad spares. A practice case has none.
std::vector<Condemned> condemnedIn(const CaseRecord& record);

/// What was typed from an original part's label, or else what the unit says of itself.
std::string serialOf(const CaseRecord& record, Unit unit);

/// What earlier cases hold against the parts of one case. Nothing counts against a practice case.
class Blacklist {
public:
    Blacklist() = default;
    /// `all` has the latest first, and may hold the case's own.
    Blacklist(const std::vector<Condemned>& all, const CaseRecord& record);

    const Condemned* bySerial(const std::string& serial) const;
    const Condemned* adapterByGuid(const std::string& guid) const;
    /// A port of the case's switch, by its logical number or by the name that a person typed.
    const Condemned* byPort(const CaseRecord& record, std::optional<int> port,
                            std::string_view name = {}) const;
    /// The latest of a kind that have a serial number, to look out for among the spares.
    std::vector<Condemned> latest(Part part, std::size_t most) const;

private:
    std::vector<Condemned> m_parts;
};

} // namespace lt::records
