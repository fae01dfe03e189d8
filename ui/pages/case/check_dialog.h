#pragma once

#include "wizard/case_session.h"

class QWidget;

namespace lt {

/// Checks the previewed link, lists what can be read and what would mend the rest, and can save a bundle.
void openCheckDialog(QWidget* parent, CaseSession& session, const Target& target);

} // namespace lt
