#pragma once

#include <QStringList>

#include <functional>
#include <vector>

class QWidget;

// The question before a case or a job is left.
namespace lt {

class OpenCase;

/// What stops, and what is still moved, as sentences. Empty where there is nothing to ask about.
QStringList costsOfLeaving(OpenCase& openCase);

/// Of several cases, each sentence is led by its node.
QStringList costsOfLeaving(const std::vector<OpenCase*>& cases);

/// Calls `leave` at once where there are no `costs`, and otherwise when the user has agreed to them.
void askBeforeLeaving(QWidget* parent, const QStringList& costs, const std::function<void()>& leave);

} // namespace lt
