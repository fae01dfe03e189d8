#pragma once

#include <QString>

#include <functional>
#include <vector>

class QBoxLayout;
class QDialog;
class QWidget;

namespace lt {

struct Choice {
    QString text;
    QString name; ///< The button's object name.
    std::function<void()> take;
    QString detail; ///< Beside the button.
};

/// Opens a dialog with one large button for each choice. Pressing one closes it. `addMore` can add to the
/// column below them.
void openChoices(QWidget* parent, const QString& question, const QString& hint,
                 const std::vector<Choice>& choices,
                 const std::function<void(QDialog&, QBoxLayout*)>& addMore = {});

} // namespace lt
