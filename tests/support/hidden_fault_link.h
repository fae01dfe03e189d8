#pragma once

#include "diagnosis/investigation.h"

#include <functional>
#include <random>
#include <span>

namespace lt::test {

/// What the links with hidden faults are made from. No public data labels such faults, so all of it is
/// assumed.
struct Assumptions {
    double healthyShare = 0.12;
    double twoFaultsShare = 0.05;
    double badSpareShare = 0.03;
    double spareAdapterShare = 0.3;
    double contactOutlastsReseat = 0.2;
    double farEndUnreadShare = 0.15;

    double historyHours = 72;
    double fewestDropsPerHour = 1.0 / 12;
    double mostDropsPerHour = 6;
    double dayToDayVariance = 0.5; ///< Of the logarithm of a day's rate.
    double healthyDropsPerHour = 0.005;
    double otherCauseShare = 0.15; ///< Of healthy links, whose history has up to six drops all the same.

    double unseenShare = 0.25;  ///< Of faults, which show nothing between drops.
    double tailOnlyShare = 0.3; ///< Of faults. The rest show in the raw rate.
    double lowestFaultyRate = 1e-6;
    double highestFaultyRate = 2e-4;
    double fewestFaultyBurstsPerSecond = 0.2;
    double mostFaultyBurstsPerSecond = 300;

    double highestHealthyRate = 1e-7; ///< The lowest is five orders below.
    double partVariance = 0.15;       ///< In decades squared, by which each good part moves the rate.
    double linkUpVariance = 0.15;     ///< The same for each link-up.
    double jumpShare = 0.1;           ///< Of link-ups, which raise the rate 100-fold.
    double healthyBurstShare = 3e-4;  ///< Of corrected codewords; links differ by ten times either way.
};

/// Each assumption with its name, to vary it.
std::span<const std::pair<const char*, double Assumptions::*>> everyAssumption();

/// A seeded link whose faults hide behind error correction, and drop it every few hours.
class HiddenFaultLink {
public:
    HiddenFaultLink(const Assumptions& assumed, std::uint64_t seed);

    const Kit& kit() const { return m_kit; }
    int gigabits() const { return m_gigabits; }
    const DropCount& history() const { return m_history; }

    struct Seen {
        std::vector<std::uint64_t> errors; ///< By second.
        PerEnd<std::optional<FecCounts>> margin;
    };
    Seen observe(int seconds);
    void perform(const Action& action);
    /// Returns the drops.
    std::uint64_t leave(double hours);

    struct Score {
        bool right = false;
        bool goodPartReturned = false;
        bool badLinkCalledWell = false;
        bool inconclusive = false;
        bool wasFaulty = false;
        bool curedAtFirstVisit = false; ///< Of a link that was faulty.
        int returnVisits = 0;
        int watches = 0;
        double minutesAtRack = 0;
        double daysOnWatch = 0;
    };
    Score score(const Conclusion& conclusion) const;
    /// How its first fault shows: "raw rate", "tail", "nothing"; or "healthy".
    std::string kind() const;

private:
    struct Flaw {
        std::optional<Unit> unit; ///< Nothing: a contact.
        double dropsPerHour = 0;
        PerEnd<double> rawRate;
        PerEnd<double> burstsPerSecond;
        double burstGoesOn = 0;
        bool cured = false;
    };

    double uniform();
    double logUniform(double low, double high);
    double decades(double variance);
    double count(double mean);
    void addFlaw(std::optional<Unit> unit);
    bool isPresent(const Flaw& flaw) const;
    bool isFaulty() const;
    double faultyDropsPerHour() const;
    std::uint64_t dropsIn(double hours);
    void train();
    FecCounts corrections(End end, double seconds);
    void attend(double seconds);

    Assumptions m_assumed;
    std::mt19937_64 m_random;
    Kit m_kit;
    int m_gigabits = 400;
    bool m_farEndIsRead = true;
    DropCount m_history;
    std::vector<Flaw> m_flaws;
    PerEnd<std::array<std::array<double, 3>, 3>> m_partFactors{}; ///< By part and unit.
    PerEnd<double> m_ownRate;
    double m_burstShare = 0;
    double m_burstGoesOn = 0;
    PerEnd<double> m_healthyRate; ///< These two are those of this link-up.
    PerEnd<double> m_faultFactor;
    Setup m_fitted;
    bool m_left = false;
    Score m_score;
};

Premises premisesOf(const HiddenFaultLink& link);

/// Follows the advice to its end.
Conclusion investigate(HiddenFaultLink& link, const Premises& premises);

} // namespace lt::test
