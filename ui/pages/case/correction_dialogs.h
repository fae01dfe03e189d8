#pragma once

#include "wizard/case_session.h"

#include <functional>

class QWidget;

namespace lt {

/// Asks the technician what really happened, or what they want instead. `correct` gets the answer.
struct CorrectionDialogs {
    QWidget* parent;
    CaseSession& session;
    std::function<void(const Correction&)> correct;

    void askWhatWasDone() const;
    void askWhyNot() const;
    void askWhichStep() const;
    void askWhatStepWas(int number) const;
    void askForOwnStep() const;
    /// `usePeer` gets another peer's name. Without it, the case can have no peer.
    void askForSpares(const std::function<void(const std::string&)>& usePeer) const;
    void askForNote(const std::function<void()>& showReport) const;
};

} // namespace lt
