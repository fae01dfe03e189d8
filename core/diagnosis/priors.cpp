#include "diagnosis/priors.h"

namespace lt {
namespace {

/// The chance that one handling cures a contact.
struct ContactKind {
    double share;
    double byReseating;
    double byNewCable;
    double byOneEnd;

    double curedBy(const Action& action) const
    {
        if (!action.fit)
            return byReseating;
        return action.fit->part == Part::Cable ? byNewCable : byOneEnd;
    }
};

// Some contacts are stubborn, so failed reseats never quite rule one out.
constexpr std::array<ContactKind, 2> contactKinds{{{0.75, 0.87, 0.8, 0.55}, {0.25, 0.5, 0.6, 0.3}}};

} // namespace

double faultOdds(const Premises& premises, Unit unit)
{
    if (!unit.original())
        return premises.borrowed[unit.part] ? 0.003 : 0.031;
    // With optics, a cable's share is split between the fibre and its two modules.
    constexpr EnumMap<Part, double> oneCable{{3.5, 1.25, 1.25, 0, 0}};
    constexpr EnumMap<Part, double> optics{{1.5, 0.6, 0.6, 1.65, 1.65}};
    return (premises.kit.optics ? optics : oneCable)[unit.part] * premises.weights.parts[unit.part];
}

double contactOdds(const Premises& premises)
{
    return 2.5 * premises.weights.contact;
}

std::vector<double> contactSurvival(const TrialLog& log, std::span<const Action> next)
{
    std::vector<double> survival(log.stretches.size() + next.size());
    for (const ContactKind& kind : contactKinds) {
        double left = kind.share;
        for (std::size_t index = 0; index < survival.size(); ++index) {
            if (const auto action = index < log.stretches.size() ? log.stretches[index].after
                                                                 : next[index - log.stretches.size()])
                left *= 1 - kind.curedBy(*action);
            survival[index] += left;
        }
    }
    return survival;
}

} // namespace lt
