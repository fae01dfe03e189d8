#include "diagnosis/candidates.h"

#include "diagnosis/priors.h"

#include <algorithm>

namespace lt {
namespace {

/// Faults and slips together.
constexpr std::size_t mostMishaps = 3;

struct PossibleFault {
    Suspect suspect;
    double odds;

    bool fromTheStart() const { return !suspect.unit || suspect.unit->original(); }
};

std::vector<PossibleFault> possibleFaults(const Premises& premises, const TrialLog& log)
{
    std::vector<PossibleFault> faults;
    for (const Part part : premises.parts()) {
        for (std::size_t index = 0; index < log.stretches.size(); ++index) {
            const Unit unit{part, log.stretches[index].setup[part]};
            auto known = std::find_if(faults.begin(), faults.end(), [unit](const PossibleFault& fault) {
                return fault.suspect.unit == unit;
            });
            if (known == faults.end())
                known = faults.insert(known, {{unit}, faultOdds(premises, unit)});
            known->suspect.active |= StretchSet{1} << index;
        }
    }

    // A contact is one suspect for each handling that may have cured it, and one for none.
    const auto survival = contactSurvival(log);
    StretchSet active = 0;
    for (std::size_t last = 0; last < survival.size(); ++last) {
        active |= StretchSet{1} << last;
        const double later = last + 1 < survival.size() ? survival[last + 1] : 0;
        faults.push_back({{std::nullopt, active}, contactOdds(premises) * (survival[last] - later)});
    }
    return faults;
}

struct Enumeration {
    const std::vector<PossibleFault>& faults;
    double weightOfNoFault;
    std::vector<Candidate> found;

    void extend(const Candidate& candidate, std::size_t from, int originals)
    {
        found.push_back(candidate);
        if (originals == 0)
            found.back().prior *= weightOfNoFault;
        // Contacts come last in the list, so ending at one also keeps a second one out.
        if (candidate.suspects.size() == mostMishaps ||
            (!candidate.suspects.empty() && !candidate.suspects.back().unit))
            return;
        for (std::size_t index = from; index < faults.size(); ++index) {
            const PossibleFault& fault = faults[index];
            if (fault.fromTheStart() && originals == 2)
                continue;
            Candidate larger = candidate;
            larger.prior *= fault.odds * (fault.fromTheStart() && originals == 1 ? secondFaultFactor : 1);
            larger.suspects.push_back(fault.suspect);
            extend(larger, index + 1, originals + (fault.fromTheStart() ? 1 : 0));
        }
    }
};

/// The stretches from `first` until the part was handled again.
StretchSet untilNextSwap(const TrialLog& log, std::size_t first, Part part)
{
    const auto swaps = [&](const Stretch& later) {
        return later.setup[part] != log.stretches[first].setup[part] ||
               (later.after->fit && later.after->fit->part == part);
    };
    StretchSet stretches = StretchSet{1} << first;
    for (std::size_t index = first + 1; index < log.stretches.size() && !swaps(log.stretches[index]); ++index)
        stretches |= StretchSet{1} << index;
    return stretches;
}

/// Splits each candidate for which it matters whether the swap before a stretch was really made.
void allowForSlip(std::vector<Candidate>& candidates, const TrialLog& log, std::size_t stretch, Part part)
{
    const StretchSet affected = untilNextSwap(log, stretch, part);
    for (std::size_t index = candidates.size(); index-- > 0;) {
        const auto differs = [&](const Suspect& suspect) {
            return suspect.unit && suspect.unit->part == part &&
                   holds(suspect.active, stretch - 1) != holds(suspect.active, stretch);
        };
        if (candidates[index].suspects.size() + candidates[index].slips >= mostMishaps ||
            std::ranges::none_of(candidates[index].suspects, differs))
            continue;
        Candidate slipped = candidates[index];
        for (Suspect& suspect : slipped.suspects)
            suspect.active ^= differs(suspect) ? affected : 0;
        ++slipped.slips;
        slipped.prior *= chanceOfSlip;
        candidates[index].prior -= slipped.prior;
        candidates.push_back(std::move(slipped));
    }
}

} // namespace

StretchSet Candidate::active() const
{
    StretchSet any = 0;
    for (const Suspect& suspect : suspects)
        any |= suspect.active;
    return any;
}

std::vector<Candidate> candidatesFor(const Premises& premises, const TrialLog& log)
{
    const auto faults = possibleFaults(premises, log);
    Enumeration enumeration{faults, premises.weights.nothing};
    enumeration.extend({.prior = 1}, 0, 0);
    for (std::size_t stretch = 1; stretch < log.stretches.size(); ++stretch)
        for (const Part part : partsThatSlip)
            if (log.stretches[stretch].stated[part])
                allowForSlip(enumeration.found, log, stretch, part);
    return std::move(enumeration.found);
}

} // namespace lt
