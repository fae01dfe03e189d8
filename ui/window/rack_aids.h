#pragma once

#include "desktop/stay_awake.h"

#include <optional>

namespace lt {

class CaseView;
class Cues;
class Look;

/// What an open case does for someone who isn't at the laptop: it flashes, sounds, and keeps it awake.
class RackAids : public QObject {
    Q_OBJECT

public:
    /// It belongs to `view`.
    RackAids(CaseView& view, Look& look);

private:
    void refresh();

    CaseView& m_view;
    Look& m_look;
    Cues* m_cues;
    std::optional<StayAwake> m_awake;
};

} // namespace lt
