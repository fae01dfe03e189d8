#pragma once

#include "casefile/case_record.h"

#include <QElapsedTimer>
#include <QWidget>

class QTimer;

namespace lt {

/// A flash over its parent, with a word in it, for what someone with their head in the rack must not miss.
class Cues : public QWidget {
    Q_OBJECT

public:
    /// Nothing that `record` already holds is cued.
    Cues(QWidget* parent, const CaseRecord& record);

    /// Flashes the weightiest of what has happened since the last call.
    void catchUp(const CaseRecord& record);

signals:
    void sounded(const std::vector<int>& hertz);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    enum class Cue { LinkUp, LinkDown, SoakEnded, WrongCable };

    std::optional<Cue> newsIn(const CaseRecord& record);

    Cue m_cue = Cue::LinkUp;
    QTimer* m_fade;
    std::size_t m_linkChanges;
    std::optional<bool> m_up;
    std::size_t m_trialsEnded;
    QElapsedTimer m_sinceAlarm; ///< Invalid while there is none.
};

} // namespace lt
