#pragma once

#include "support/sample_case.h"

namespace lt::test {

/// A short, real case on `host`, in rack R1 unless another is given, that finds `parts` faulty after `day`
/// days from 2031-03-04.
inline CaseBuilder returnCase(const std::string& id, const std::string& host,
                              std::map<std::string, std::string> paperwork,
                              const std::vector<Part>& parts = {Part::Cable}, int day = 0,
                              const std::string& rack = "R1")
{
    LinkDescription link = sampleLink();
    link.nearEnd.node = host;
    link.link.farEnd->port = 2 + day;
    CaseBuilder built(link, {.id = id});
    Places places;
    places.ends[End::Near].rack = rack;
    built.add(event::Located{places}).skip(day * 86'400).trial("Baseline", 4, true);
    built.handle(fitStep(Part::Cable, 1)).trial("Spare cable", 4, false);
    built.conclude({.kind = parts.empty() ? VerdictKind::Cleared : VerdictKind::Faulty,
                    .parts = parts,
                    .confidence = 0.98},
                   parts.empty() ? "Reseating cured it." : "The part is faulty.");
    return built.add(event::PaperworkSet{std::move(paperwork)});
}

} // namespace lt::test
