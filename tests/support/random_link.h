#pragma once

#include "diagnosis/investigation.h"

#include <functional>
#include <random>

namespace lt::test {

/// How the faults of a population of links behave. None of them is the model that the reasoning assumes.
enum class Population {
    Mixed,   ///< Log-normal spells, errors in bursts that span seconds, contacts of every stubbornness.
    Regular, ///< Spells of nearly fixed length, and contacts that a reseat cures four times in five.
    Harsh,   ///< As Mixed, with longer quiet spells, and a rate that handling often changes.
};

/// A seeded link with hidden faults, second by second.
class RandomLink {
public:
    /// `slips` is the share of cable swaps in which the same cable goes back in.
    RandomLink(Population population, std::uint64_t seed, double slips = 0);

    const Kit& kit() const { return m_kit; }
    /// Lets a second pass, and returns its errors.
    std::uint64_t second();
    /// Takes the contract's hands-on time.
    void perform(const Action& action);

    const Setup& fitted() const { return m_fitted; }
    /// Whether it names exactly the bad parts, and no bad contact is left.
    bool isExplainedBy(const Conclusion& conclusion) const;
    int goodPartsIn(const Conclusion& conclusion) const;
    bool hasOneLoudSteadyFault() const;
    /// "cable", "contact", "two faults", "healthy".
    std::string kind() const;
    int secondsSpent() const { return m_secondsSpent; }
    int secondsSoaked() const { return m_secondsSoaked; }

private:
    struct Source {
        std::optional<Unit> unit; ///< Nothing: a contact.
        double usualRate = 0;
        double rate = 0;   ///< Bursts a second, while on.
        double meanOn = 0; ///< 0: steady.
        double meanOff = 0;
        double curability = 0;
        bool cured = false;
        bool on = true;
        double spellLeft = 0;
        bool bursting = false;
    };

    double uniform(double low, double high);
    double logUniform(double low, double high);
    double spell(double mean);
    void addSource(std::optional<Unit> unit);
    void passSecond();
    bool isBad(Part part) const;

    Population m_population;
    double m_slips;
    std::mt19937_64 m_random;
    Kit m_kit;
    Setup m_fitted;
    std::vector<Source> m_sources;
    int m_originalFaults = 0;
    int m_secondsSpent = 0;
    int m_secondsSoaked = 0;
};

/// Follows the advice to its end.
Conclusion investigate(RandomLink& link,
                       const std::function<Advice(const Investigation&)>& advise = &Investigation::advise,
                       Basis swaps = Basis::Observed);

} // namespace lt::test
