#pragma once

#include "probe/margin_layouts.h"

namespace lt::probe {

/// The fewest Gets that tell a port's margin to a sweep. Each answer decides whether another is worth asking.
class MarginSteps {
public:
    enum class Way { Registers, Standard };

    void begin(Way way) { m_step = way == Way::Registers ? Step::BitErrors : Step::Mode; }
    /// Nothing once all is known.
    std::optional<Get> next(const Endpoint& port) const;
    void take(const AttributeBytes& answer, const LinkRate& rate);

    const std::optional<protocol::SweptMargin>& totals() const { return m_totals; }

private:
    enum class Step { Done, BitErrors, Histogram, BinRanges, Mode, Counters };

    Step m_step = Step::Done;
    FecMode m_mode;
    std::vector<std::uint64_t> m_bins; ///< Until it is known what they stand for.
    std::optional<protocol::SweptMargin> m_totals;
};

} // namespace lt::probe
