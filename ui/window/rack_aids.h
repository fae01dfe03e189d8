#pragma once

#include <QObject>

namespace lt {

class CaseView;
class Cues;
class Look;

/// What an open case does for someone who isn't at the laptop: it flashes and sounds.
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
    bool m_hostsNoted = false;
};

} // namespace lt
