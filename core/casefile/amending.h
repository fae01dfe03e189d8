#pragma once

#include "casefile/case_record.h"

// How a record takes the events that change its past. The case file only grows.
namespace lt {

/// The units of a Fit step; none for any other.
std::vector<Unit> unitsOf(const Step& step);
Setup setupAfter(const Step& step, Setup before, const Kit& kit);

/// Keeps the number of the port that a step moved to.
void notePort(CaseRecord& record, const Step& step);
/// A spare that the technician has fitted was at hand.
void noteSpares(CaseRecord& record, const Step& step);

/// Withdraws the step that waits and any verdict, with the noes that may have led to it.
void reopen(CaseRecord& record);
void amend(CaseRecord& record, const event::Amended& amended);
void changeSpares(CaseRecord& record, const EnumMap<Part, int>& spares);

} // namespace lt
