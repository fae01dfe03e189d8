#pragma once

#include "diagnosis/candidates.h"

#include <span>
#include <unordered_map>

namespace lt {

/// A fault, as far as the margin goes. The two weights need not add up to 1.
struct MarginSuspect {
    StretchSet active = 0;
    double shows = 1;
    double hides = 1;
};

/// One sign of the margin at one end, over all stretches: the raw error rate, or the histogram's tail.
///
/// A healthy link has a level of its own, which other parts move somewhat and each link-up moves again. A
/// fault adds a level from a much higher range.
class MarginSign {
public:
    enum class Kind { RawRate, Tail };
    /// Half a decade apart.
    using ByLevel = std::array<double, 21>;

    MarginSign(End end, Kind kind, const Premises& premises, const TrialLog& log);

    bool wasRead() const { return !m_looks.empty(); }
    End end() const { return m_end; }
    Kind kind() const { return m_kind; }

    /// How well the readings fit a fault that shows in these stretches, against none.
    double fit(StretchSet showing) const;
    /// The best such fit.
    double strength() const;
    /// How long a stretch takes to show the sign as the worst one did.
    int secondsToShow() const;
    /// Whether a stretch came near the worst one in this sign.
    bool showsIn(std::size_t stretch) const;
    /// With one more stretch, in which the sign is far better than in the worst one.
    MarginSign withGoodStretch(std::size_t stretch, const Setup& setup) const;

private:
    /// A count, and what it would be at the lowest level of a healthy link and of a fault.
    struct Count {
        double seen = 0;
        double healthyUnit = 0;
        double faultyUnit = 0;
        double seconds = 0;
    };
    /// The chance of one stretch's count at each level.
    struct Look {
        std::size_t stretch = 0;
        Setup setup;
        double level = 0; ///< As a multiple of a fault's lowest.
        ByLevel healthy{};
        ByLevel hiddenByFault{}; ///< That the healthy link's own count was no higher.
        ByLevel faulty{};
    };

    void addLook(std::size_t stretch, const Setup& setup, const Count& count, bool atMost);
    double likelihood(StretchSet showing) const;

    End m_end;
    Kind m_kind;
    double m_lapse; ///< The chance that a fault which shows doesn't in one stretch.
    Count m_worst;
    std::vector<Look> m_looks;
    StretchSet m_read = 0;
    double m_ofNoFault = 1;
    mutable std::unordered_map<StretchSet, double> m_fits;
};

/// How well a set of faults explains the margins of all stretches.
class MarginFit {
public:
    MarginFit(const Premises& premises, const TrialLog& log);

    /// Against a link with no fault. With no readings, it is 1 for weights that add up to 1.
    double of(std::span<const MarginSuspect> suspects) const;
    /// No weights give more.
    double bound(std::span<const MarginSuspect> suspects) const;

    /// The sign that looks most like a fault; null where none does.
    const MarginSign* telling() const { return m_telling ? &m_signs[*m_telling] : nullptr; }
    /// With one more stretch in which that sign is good. Its fit over this one's is the chance of that.
    MarginFit withGoodStretch(std::size_t stretch, const Setup& setup) const;

private:
    struct Way {
        unsigned signs = 0; ///< A bit for each of m_signs.
        double share = 0;
    };

    /// For each sign, its fit where just the suspects of a subset show in it.
    using BySubset = std::array<std::array<double, 8>, 4>;

    BySubset fitsOf(std::span<const MarginSuspect> suspects) const;

    std::vector<MarginSign> m_signs;
    std::vector<Way> m_ways;  ///< In which a fault can show.
    double m_unreadShare = 0; ///< Of the faults that show only where nothing was read.
    std::optional<std::size_t> m_telling;
};

} // namespace lt
