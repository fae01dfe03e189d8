#pragma once

#include "wizard/recorder.h"

namespace lt {

/// Reads the margin with the node's mlxlink during trials, at each end where nothing else gives it. mlxlink
/// takes seconds and needs root, so it runs as a tool and not as a Source.
class MlxlinkMargin {
public:
    void advance(const Recorder& recorder, Rack& rack);
    /// False for the answer of another tool.
    bool take(Recorder& recorder, const news::ToolRan& ran);

private:
    PerEnd<bool> m_wanted;
    int m_trial = 0; ///< That the readings are of.
    bool m_running = false;
    Instant m_askedAt;
    PerEnd<std::optional<Observation>> m_last;
};

} // namespace lt
